import type { Firing, Session, TreeSnapshot } from "../journal/event.ts";
import type { Basis, State } from "../memory/record.ts";
import type { Deadline } from "../project/deadline.ts";
import type { CandidateKind } from "./kinds.ts";

/** One thing that the agent may be told. Sources offer these, `rank` orders them and `render` words them. */
export interface Candidate {
  kind: CandidateKind;
  /** What it says, without its label or its basis: "do not edit src/auth/**". */
  body: string;
  /** Replaces the label of its kind. An empty one prints none. */
  label?: string;
  basis: Basis;
  /** Default: current. */
  state?: State;
  /** Printed in the brackets after the basis: "2 sessions", "team", "stale: a.ts is gone". */
  tags?: string[];
  /** Replaces all that is in the brackets. An empty one prints none. */
  attribution?: string;
  /** The record, trap or skill behind it. A context is told of each id only once. */
  id?: string;
  /** What it is about, such as a check's command. Only the best line on a subject is told. */
  subject?: string;
  /** From 0 to 1: how well it fits the prompt, query or action at hand. Absent if it was not matched against one. */
  match?: number;
  /** When it was last said or seen. */
  at?: string;
  /** How often it has been of use so far, and how often it was passed over. */
  results?: { helped: number; ignored?: number };
  pinned?: boolean;
  /** It comes from a library, so it ranks below the project's own. */
  borrowed?: boolean;
  /** It came through git, so it ranks below the user's own rules. */
  fromTeam?: boolean;
  /** Stop the command, with this line as the reason. */
  deny?: boolean;
  /** Of a warning before a command: the words that it blames, then the commands or words that it offers instead. */
  terms?: string[];
  /** Of a rule that the action breaks. */
  firing?: Firing;
  /** Of unfinished work that the session takes over: its title, which the person is shown. */
  resumes?: string;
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
  /** The listener's context still holds its own work and its earlier brief, so it needs only what is new. */
  continues?: "resume" | "fork";
  /** Default: the configured budget. */
  budgetTokens?: number;
  /** The tree now; absent when it could not be read. */
  snapshot?: TreeSnapshot;
  /** The index has not read every journal. */
  isBehind?: boolean;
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
