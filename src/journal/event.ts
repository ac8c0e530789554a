/** What a session is, as written on the first line of its journal. */
export interface Session {
  /** The agent that ran it, or the transcript's format. Data only: nothing branches on it. */
  host: string;
  /** The host's own id. With `host`, it identifies the session live and in a transcript alike. */
  id: string;
  origin: "live" | "imported";
  /** The folder that its paths are relative to; for an imported session, the transcript's own root. */
  root: string;
  /** Git's name for the linked worktree that it ran in. */
  worktree?: string;
  /** As in `process.platform`, where known. */
  platform?: string;
  /** Names the task when several sessions attempt the same one, as benchmark trials do. */
  task?: string;
  model?: string;
}

interface EventBase {
  /** ISO 8601, UTC. */
  at: string;
  /** The subagent that did it. */
  agent?: string;
  /** The process id of the launcher that passed it to a server, so that it is not journalled again if no reply came. */
  launcher?: number;
}

export interface StartEvent extends EventBase {
  kind: "start";
  branch?: string;
}

/** The user's own words. Never injected text, tool output or a subagent's instructions. */
export interface PromptEvent extends EventBase {
  kind: "prompt";
  text: string;
  /** The question that it answers, when it was typed into a question tool. */
  question?: string;
  /** The host says that a program sent it, as `claude -p` and `codex exec` do. A person may still have written it. */
  byProgram?: boolean;
}

/** The user took back the session's latest turns. */
export interface RewindEvent extends EventBase {
  kind: "rewind";
  /** The time of the first prompt that was taken back. */
  since: string;
}

/** What the host reported. Whether the command really failed is for `evidence/` to say. */
export type CommandStatus = "ok" | "error" | "rejected" | "interrupted" | "not-run" | "unknown";

export interface CommandEvent extends EventBase {
  kind: "command";
  /** The host's tool-call id. A later event with the same id settles one whose status was unknown. */
  callId?: string;
  command: string;
  /** Relative to the root once journalled, unless it lies outside. */
  cwd?: string;
  shell?: "powershell";
  status: CommandStatus;
  exitCode?: number;
  output: string;
  durationMs?: number;
  /** When it began, where that was seen. `cwd` is then the folder that it began in. */
  beganAt?: string;
  /** Its place among the live commands and edits of all sessions, whatever the clock did. */
  order?: number;
  /** It ran with the user's approval, outside the host's sandbox. */
  escalated?: boolean;
}

export interface EditEvent extends EventBase {
  kind: "edit";
  callId?: string;
  paths: string[];
  /** The changed lines, each starting with `-` or `+`. */
  diff?: string;
  /** As for a command. */
  order?: number;
}

export interface ReadEvent extends EventBase {
  kind: "read";
  callId?: string;
  paths: string[];
}

/** The user refused a tool call and said why. */
export interface FeedbackEvent extends EventBase {
  kind: "feedback";
  callId?: string;
  text: string;
  /** What was refused. */
  command?: string;
  paths?: string[];
}

/** The agent's own plan or to-do list. It replaces the last one, unless `partial`: then steps merge by id. */
export interface PlanEvent extends EventBase {
  kind: "plan";
  callId?: string;
  steps: { id?: string; text?: string; status: "pending" | "active" | "done" }[];
  partial?: boolean;
  /** A plan in Markdown that the user approved, as in plan mode. Nobody ticks its steps off. */
  text?: string;
}

/** What the host wrote of the session: its title, or the summary that a compaction left. */
export interface SummaryEvent extends EventBase {
  kind: "summary";
  of: "title" | "compaction";
  text: string;
}

/** The agent's words in the middle of a turn. */
export interface MessageEvent extends EventBase {
  kind: "message";
  text: string;
}

export interface TurnEndEvent extends EventBase {
  kind: "turn-end";
  /** The agent's closing words. */
  text?: string;
}

/** The agent's context was compacted, so it no longer knows what it was told. */
export interface CompactionEvent extends EventBase {
  kind: "compaction";
}

export interface EndEvent extends EventBase {
  kind: "end";
}

/** A verifier's score for the whole session: 0 failed, 1 passed. */
export interface RewardEvent extends EventBase {
  kind: "reward";
  reward: number;
  /** The harness stopped the agent at its time limit. */
  timedOut?: boolean;
}

/** The content of a working tree: a commit, and the blob id of each path that differs from it (null if deleted). */
export interface TreeSnapshot {
  head?: string;
  dirty: Record<string, string | null>;
  /** The size, time and mode of files that git does not compare, such as ignored settings. */
  stamps?: Record<string, string>;
  /** Ignored folders and data, and clones within the tree, whose content it does not hold. */
  unseen?: string[];
}

export interface TreeEvent extends EventBase {
  kind: "tree";
  branch?: string;
  /** Absent when the tree could not be read in time. */
  snapshot?: TreeSnapshot;
  /** Paths that this session changed since its previous snapshot, by any means. */
  changed: string[];
  /** When any file last changed. Measured only when a passing check is waiting to be tied to the code. */
  lastChangeAt?: string;
}

/** What looking at the machine showed: that a program, script or path exists, or does not. */
export interface ProbeEvent extends EventBase {
  kind: "probe";
  subject: string;
  exists: boolean;
}

/** A rule that spoke. It carries the rule's terms, so that its result can be read from the journal alone. */
export interface Firing {
  id: string;
  version: string;
  enforce: object;
  /** What names the action. A rule stops a session only once for each. */
  occasions: string[];
}

/** What Carryover told the agent. Never evidence of anything else. */
export interface ToldEvent extends EventBase {
  kind: "told";
  moment: "brief" | "prompt" | "guard" | "failure" | "path" | "send-back";
  text: string;
  tokens: number;
  /** The records, traps and skills that the text came from. */
  ids: string[];
  /** The command that the text was about, and whether it was stopped. */
  command?: string;
  denied?: boolean;
  rules?: Firing[];
  /** The records that the person was told had been saved. */
  announced?: string[];
}

/**
 * A model's account of the session's work, written by the reader after the session. It is inferred, never evidence.
 * `at` is the time of the last step that was read. A session that goes on gets another account, of the later steps.
 */
export interface AccountEvent extends EventBase {
  kind: "account";
  /** The model that wrote it, as `PROVIDER:NAME`. */
  model: string;
  /** The number of the last step that was read. */
  through: number;
  /** Names the main piece of work. Empty when the session held none. */
  title: string;
  /** The request, with its requirements. */
  asked: string;
  done: string;
  /** What was tried or offered and then turned down, each with its reason. */
  rejected: string[];
  /** What remains to be done. Empty when the work was finished. */
  left: string[];
}

export type Event =
  | AccountEvent
  | StartEvent
  | PromptEvent
  | RewindEvent
  | CommandEvent
  | EditEvent
  | ReadEvent
  | FeedbackEvent
  | PlanEvent
  | SummaryEvent
  | MessageEvent
  | TurnEndEvent
  | CompactionEvent
  | EndEvent
  | RewardEvent
  | TreeEvent
  | ProbeEvent
  | ToldEvent;

/** An event and its position in the session, counted from 1. */
export interface Step {
  number: number;
  event: Event;
}
