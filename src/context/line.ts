import type { Session, TreeSnapshot } from "../journal/event.ts";
import type { Basis, State } from "../memory/record.ts";
import type { Deadline } from "../project/deadline.ts";

/** The brief's sections, in the order in which they are printed. */
export const SECTIONS = [
  "work",
  "next",
  "verified",
  "unproven",
  "avoid",
  "knowledge",
  "skills",
  "contract",
  "map",
  "warnings",
] as const;
export type Section = (typeof SECTIONS)[number];

/** One thing that the agent may be told. */
export interface Line {
  section: Section;
  /** A whole line, with its label and its basis: "Constraint: do not edit src/auth/** [user]". */
  text: string;
  basis: Basis;
  state: State;
  /** The record, trap or skill behind it. A context is told of each id only once. */
  id?: string;
  /**
   * Higher gets the budget first: 90-100 current work and pinned records, 70-89 constraints, traps and what is
   * unproven, 40-69 knowledge and skills, below 40 nice to have.
   */
  priority: number;
  /** Stop the command, with this text as the reason. */
  deny?: boolean;
}

/** Who is being told. Absent for a person at the command line. */
export interface Listener {
  key: string;
  session: Session;
  /** The subagent, which has a context of its own. */
  agent?: string;
}

export interface BriefRequest {
  /** What the agent is about to do, if that is known. */
  task?: string;
  listener?: Listener;
  /** Default: the configured budget. */
  budgetTokens?: number;
  /** The tree now; absent when it could not be read. */
  snapshot?: TreeSnapshot;
  deadline: Deadline;
}

/** A command that is about to run. */
export interface PlannedCommand {
  command: string;
  /** Relative to the root. */
  cwd?: string;
  shell?: "powershell";
  /** It asks to run outside the host's sandbox. */
  escalated?: boolean;
}
