/** What the work requires, what the user wants, and how the tools and the workspace behave. */
export const MEMORY_TYPES = ["task", "user", "environment"] as const;
export type MemoryType = (typeof MEMORY_TYPES)[number];

/** Something that one trajectory shows. */
export interface Finding {
  type: MemoryType;
  text: string;
  /** The exact words that it rests on. A summary loses the literal values that matter. */
  quote: string;
  /** Whose words those are: the user's, or a command's that ran. */
  origin: "user" | "runtime";
  /** A model worded it, or a rule derived it. Otherwise `text` is the quotation itself. */
  inferred: boolean;
  /** It may be true of one occasion only, so it needs a second session. */
  tentative: boolean;
  session: string;
  step: number;
  at: string;
  /** The request that it came up in. */
  goal?: string;
  /** Why a person must read it before any agent does. */
  hold?: string;
}

/** A piece of consolidated memory. Its wording and quotation are those of its newest evidence. */
export interface Item extends Finding {
  id: string;
  /** Every session that shows it. */
  sessions: string[];
  /** Every step that bears on it, as `session:step`. */
  turns: string[];
  /** The ids of records that it took the place of, in a ledger of the first release. */
  absorbs?: string[];
  supersedes?: string;
  /** Why it is no longer in force. */
  ended?: string;
}

export function isInUse(item: Item): boolean {
  return !item.ended && !item.hold && (!item.tentative || item.sessions.length > 1);
}
