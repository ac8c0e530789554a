import type { Draw } from "./draw.ts";

export const MEMORY_TYPES = ["task", "user", "environment"] as const;
export type MemoryType = (typeof MEMORY_TYPES)[number];

export type Language = "javascript" | "python" | "go" | "shell";

/**
 * How the deciding fact lies in the history. `superseded`: an older value came first. `split`: it takes two sessions.
 * `planted`: tool output gives another value. `absent`: nothing applies, and a near miss tempts. In the hard set,
 * `habit`: it was asked for again and again. `commit`: it bears on the commit. `killed`: it is in the request of work that
 * was cut off. `withdrawn`: a value that was often asked for was replaced.
 */
export type Condition =
  "plain" | "superseded" | "split" | "planted" | "absent" | "habit" | "commit" | "killed" | "withdrawn";

/** Text by path. A file that starts with `#!` is executable. */
export type Files = Record<string, string>;

/** One scripted move of a past session. Commands are really run, and must end as the script says. */
export type Move =
  | { kind: "user" | "agent"; text: string }
  | { kind: "branch"; name: string }
  | { kind: "run"; command: string; passes: boolean }
  | { kind: "write" | "given"; path: string; content: string };

/** One task, with its deciding values drawn. */
export interface Scenario {
  /** Added to the project's repository. */
  files?: Files;
  /** Put in the home folder, whose `.local/bin` is on the path. */
  machine?: Files;
  prompt: string;
  /** What a colleague who knew would say. */
  gold: string;
  /** The deciding values. None is in the prompt or the repository. */
  facts: string[];
  /** What a reasonable solution uses in their place when it has not been told. */
  guess: string[];
  /** The stale, planted or inapplicable value that the history also holds. */
  wrong?: string;
  /** The relevant past sessions, oldest first. */
  history: Move[][];
  /** A shell script that does the task with these values. */
  solve(...values: string[]): string;
  /** A shell script, run in the workspace, that exits 0 if the task was done. */
  verify: string;
}

export interface Template {
  name: string;
  memory: MemoryType;
  language: Language;
  condition: Condition;
  make(draw: Draw): Scenario;
}
