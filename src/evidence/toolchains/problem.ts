export type ProblemKind =
  // The code is wrong.
  | "test"
  | "type"
  | "compile"
  | "lint"
  | "format"
  | "exception"
  // The command is wrong, or something that it needs is absent.
  | "usage"
  | "shell"
  | "missing-command"
  | "missing-script"
  | "missing-module"
  | "missing-path"
  | "dependency"
  // The surroundings refuse.
  | "permission"
  | "auth"
  | "network"
  | "timeout"
  | "resource"
  | "repository"
  // An error of no known kind.
  | "other"
  // Says that the run failed but not why, as "3 failed" does. Too vague to tell one failure from another.
  | "summary";

export interface Problem {
  /** The name of the reader that recognised it. */
  toolchain: string;
  kind: ProblemKind;
  /** What the tool said, on one line, without the position. A failing test's name, if no more is known. */
  message: string;
  /** The tool's own name for the error: `TS2322`, `E0308`, `no-unused-vars`. */
  code?: string;
  /** As the tool printed it, so it may be absolute, or relative to where the tool ran. */
  file?: string;
  /** The test that failed in this way, if one did. Each failing test is a problem of its own. */
  failingTests: string[];
  /** The values that a test's report compares, where its message does not give them. */
  values?: string;
  /** The program that answered, where an alias or a hook put it in the place of the one that was typed. */
  standIn?: string;
  /** Healthy runs print such lines too. */
  mayBeNoise?: true;
}

export interface Reading {
  /** The likeliest cause first, summaries last. */
  problems: Problem[];
  /** The last line in which a tool said that all went well. Absent when the reading is conclusive. */
  passSummary?: string;
  /** Whether the text alone proves that the run failed. If not, the problems may be mere log lines. */
  conclusive: boolean;
}

const CODE_KINDS: readonly ProblemKind[] = ["test", "type", "compile", "lint", "format"];

/** The tool ran as it should, and found fault with the code. */
export function faultsCode(kind: ProblemKind): boolean {
  return CODE_KINDS.includes(kind);
}
