export type Definition = [name: string, line: number];

/** What one source file holds. It depends on the content and the language alone, so it is cached by them. */
export interface Tags {
  definitions: Definition[];
  /** How often each name is used. */
  references: [name: string, times: number][];
  /** Search terms from the names that it defines. */
  names: string;
  /** Search terms from all of its text. */
  words: string;
}

export const NO_TAGS: Tags = { definitions: [], references: [], names: "", words: "" };

export interface Source {
  path: string;
  text: string;
}
