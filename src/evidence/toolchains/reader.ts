import type { ProblemKind } from "./problem.ts";

/**
 * What a line proves. A `stray` error is real, but a passing test may have provoked it, so it proves a failure only
 * when no pass summary follows. A `hint` looks like any log line: it may explain a failure, and never proves one.
 */
export type Strength = "proof" | "stray" | "hint";

export interface Details {
  kind?: ProblemKind;
  strength?: Strength;
  message?: string;
  code?: string;
  file?: string;
  test?: string;
}

/**
 * The lines around a match. A search gives the named groups of the nearest line that fits, and that line is not
 * reported again. It ends after a few lines, or below at the rule's next match, so reading stays linear.
 */
export interface Nearby {
  above(pattern: RegExp, within?: number): Details | undefined;
  below(pattern: RegExp, within?: number): Details | undefined;
  /** Whether such a line comes soon. It is left for other rules. */
  precedes(pattern: RegExp, within?: number): boolean;
}

export interface Rule {
  /**
   * Tried on each line, and must take linear time. The groups `message`, `code`, `file` and `test` fill the problem;
   * with no `message`, the whole line is the message.
   */
  line: RegExp;
  /** As a reader's cues, for a rule that most of its reader's outputs have no use for. */
  cues?: readonly string[];
  /** Left out, a named test makes it `test`; otherwise the message's wording decides, then the reader's `kind`. */
  kind?: ProblemKind;
  strength?: Strength;
  /** Adds what other lines hold. Returning nothing rejects the match. */
  more?(nearby: Nearby, found: Details): Details | undefined;
}

/** How one tool reports trouble and success. It is recognised by its output, since any script may have run it. */
export interface Reader {
  name: string;
  /**
   * The reader is skipped unless the output holds one of these, which spares the hook compiling its patterns.
   * Every line starts and ends with `\n` for this purpose.
   */
  cues?: readonly string[];
  /** For problems whose wording shows no kind. */
  kind?: ProblemKind;
  /** For rules that name none. The default is `proof`. */
  strength?: Strength;
  rules: readonly Rule[];
  /** Lines that the tool prints only when it did some work and all went well. */
  passes?: readonly Rule[];
}

/** The next line that holds anything, as the message. */
export const ANY_TEXT = /^\s*(?<message>\S.*)/;

/** A message with the explanation that another line gave, if one did. */
export function explained(found: Details, reason: Details | undefined): Details {
  if (!reason?.message) return {};
  return { message: `${found.message?.replace(/[:.]$/, "")}: ${reason.message}` };
}
