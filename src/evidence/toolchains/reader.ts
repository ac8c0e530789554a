import type { ProblemKind } from "./problem.ts";

export interface Details {
  kind?: ProblemKind;
  message?: string;
  code?: string;
  file?: string;
  test?: string;
}

/** The lines around a match. Searches are short, so that reading stays linear in the size of the output. */
export interface Nearby {
  /** The named groups of the nearest line above that matches. */
  above(pattern: RegExp, within?: number): Details | undefined;
  /** The same for the lines below. The line found is taken: no rule reports it again. */
  below(pattern: RegExp, within?: number): Details | undefined;
}

export interface Rule {
  /**
   * Tried on each line. The groups `message`, `code`, `file` and `test` fill the problem; with no `message`, the whole
   * line is the message. It must run in linear time.
   */
  line: RegExp;
  /** Left out, it is worked out from the message. */
  kind?: ProblemKind;
  /** Healthy runs print such lines too, so it may explain a failure but cannot prove one. */
  weak?: boolean;
  /** Adds what other lines hold. Returning nothing rejects the match. */
  more?(nearby: Nearby, found: Details): Details | undefined;
}

/** How one tool reports trouble and success. It is recognised by its output, since any script may have run it. */
export interface Reader {
  name: string;
  /** The reader is skipped unless the output holds one of these, which spares the hook compiling its patterns. */
  cues: readonly string[];
  rules: readonly Rule[];
  /** A line that the tool prints only when all went well. */
  passed?: RegExp;
}
