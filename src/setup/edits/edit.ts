/** Our part of one text file. The text has no byte-order mark, and is empty when there is no file. */
export interface Edit {
  /** Returns the same text when our part is already there. */
  add(text: string): string;
  /** Takes out our part, in whichever form it was written, and leaves all else. */
  strip(text: string): string;
  /** Whether the text says nothing, so that a file which we created can go. */
  isBlank(text: string): boolean;
}

export function lineEnding(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds lines at the end of a text, after an empty one. */
export function appendParagraph(text: string, lines: string[]): string {
  const eol = lineEnding(text);
  const gap = text === "" ? "" : text.endsWith("\n") ? eol : eol + eol;
  return text + gap + lines.join(eol) + eol;
}

export const isWhitespace = (text: string): boolean => text.trim() === "";

/** A file that is ours alone. */
export function wholeFile(content: string): Edit {
  // Git may have checked it out with other line endings.
  return { add: (text) => content.replaceAll("\n", lineEnding(text)), strip: () => "", isBlank: isWhitespace };
}
