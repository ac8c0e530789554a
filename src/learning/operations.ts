// What `learn` and `dream` take and give. These types are public, so nothing that they reach may import a library.
import type { Skipped } from "../transcripts/collect.ts";
import type { Spend } from "./models/usage.ts";

/** What the user may give in place of the saved settings. */
export interface ModelOptions {
  /** `auto`, `PROVIDER:NAME`, or `none` for templates alone. */
  model?: string;
  baseUrl?: string;
}

/** All that leaves this machine in one call. */
export interface Sent {
  system: string;
  prompt: string;
  /** The JSON Schema of the answer. */
  schema: object;
}

export interface SavedSkill {
  name: string;
  file: string;
  outcome: "added" | "revised" | "unchanged" | "held";
  /** Why it is held. */
  reason?: string;
}

/** What became of one statement or finding of the reader's. */
export interface Noted {
  /** `known` changed nothing, and `contradicted` is a reversal that the user may not have meant. */
  result: "added" | "again" | "revised" | "withdrawn" | "contradicted" | "known" | "refused";
  /** The record that holds it. */
  id?: string;
  text: string;
  /** The user's words. A finding of the agent's has none. */
  quote?: string;
  /** Agents are not told it until it is said again or accepted. */
  suggested?: boolean;
  /** Why it was refused or doubted, or what was left off it. */
  reason?: string;
}

/** What became of one session's lesson. */
export interface Taught {
  /** `no-lesson` is the model's own answer, `rejected` failed our checks, and `failed` had no answer at all. */
  outcome: "learned" | "known" | "no-lesson" | "rejected" | "skipped" | "planned" | "failed";
  reason?: string;
  skill?: SavedSkill;
  /** In a dry run, what would be sent. */
  request?: Sent;
}

export interface LearnOptions extends ModelOptions {
  /** Sessions by name, and transcripts or folders by path. With none: the queue, and the latest sessions. */
  sources?: string[];
  /** Use only runs that are known to have failed, so that no solution can leak into a skill. */
  failedOnly?: boolean;
  /** Work out what would be sent, but call no model and save nothing. */
  dryRun?: boolean;
  onSession?: (session: LearnedSession) => void;
}

export interface LearnedSession extends Taught {
  session: string;
  /** What the reader found. Absent when it did not read the session. */
  noted?: Noted[];
  /** In a dry run, what the reader would send. */
  readings?: Sent[];
}

/** What became of a request that recurs. `no-lesson` means that it needs no skill. */
export interface LearnedRoutine extends Taught {
  /** The words by which it is asked for. */
  cues: string[];
}

export interface LearnResult {
  /** Null when templates were used. */
  model: string | null;
  /** The skills that were added, revised or held for approval. */
  skills: SavedSkill[];
  /** Skills that were taken out of use because sessions went worse with them. */
  retired: { name: string; reason: string }[];
  sessions: LearnedSession[];
  routines: LearnedRoutine[];
  skipped: Skipped[];
  /** Why the model gave no answer. The sessions that were not reached stay queued. */
  failure?: string;
}

export interface Estimate extends Spend {
  model: string;
  payer: string;
  /** How the account may be charged besides by tokens. */
  billing?: string;
  leftToday: Spend;
}

export interface DreamOptions extends ModelOptions {
  /** Transcripts and folders of them. With none, this repository's sessions. */
  paths?: string[];
  /** Write a standalone memory folder, and leave the repository alone. */
  out?: string;
  /** Work out the estimate and what would be sent, but call no model and save nothing. */
  dryRun?: boolean;
  /** Called before the first model call. False calls the dream off. */
  approve?: (estimate: Estimate) => boolean | Promise<boolean>;
  onProgress?: (done: number, total: number) => void;
}

/** What the work requires, what the user wants, and how the tools and the workspace behave. */
export type MemoryType = "task" | "user" | "environment";

export interface DreamChange {
  /** `hold` is a suggestion, which agents are not told yet. */
  op: "add" | "revise" | "supersede" | "retire" | "hold";
  id: string;
  type: MemoryType;
  text: string;
  quote: string;
  /** The text that it replaces. */
  was?: string;
  /** Why it is held back. */
  reason?: string;
}

export interface DreamResult {
  trajectories: number;
  /** Those that nothing in memory rests on. */
  irrelevant: number;
  /** Null when no model is set. */
  estimate: Estimate | null;
  /** In a dry run, what would be sent. */
  requests?: (Sent & { session: string })[];
  changes: DreamChange[];
  /** What the model offered and the checks did not let through. */
  refused: Noted[];
  skills: SavedSkill[];
  skipped: Skipped[];
}
