import type { JsonObject } from "../project/json.ts";
import type { Enforce } from "./enforce.ts";

export const KINDS = ["fact", "decision", "constraint", "preference", "failure", "recipe", "task", "handoff"] as const;
export type Kind = (typeof KINDS)[number];

/** How something is known: we saw it run, the user said it, an agent said it, or a rule or model derived it. */
export const BASES = ["observed", "user", "claimed", "inferred"] as const;
export type Basis = (typeof BASES)[number];

export const SCOPES = ["project", "personal", "global"] as const;
export type Scope = (typeof SCOPES)[number];

/** The kinds that hold something that was said, as opposed to a failure or a piece of work. */
export const STATEMENT_KINDS: readonly Kind[] = ["fact", "decision", "constraint", "preference"];

/** When a record is told. `subject` means only for its paths, and for a request on its subject. */
export const MOMENTS = ["start", "commit", "push", "pr", "finish", "subject"] as const;
export type Moment = (typeof MOMENTS)[number];

/** Worked out whenever a record is read. */
export const STATES = ["current", "suggested", "stale", "contradicted", "superseded", "archived"] as const;
export type State = (typeof STATES)[number];

/** The user's own words, on which a record rests. */
export interface Quote {
  text: string;
  /** ISO 8601, UTC. */
  at: string;
  /** The key of the session, and the step in it. */
  session: string;
  step?: string;
}

export interface Source {
  host?: string;
  session?: string;
  step?: string;
  /** What proposed the record, such as `plain-order` or `reader`. */
  by?: string;
  /** The branch that was checked out when it was written. */
  branch?: string;
  /** Ties the keys that were derived from the text to that text. See `wording.ts`. */
  wording?: string;
}

/** A file, folder or glob that a record is about. With a hash, the record rests on that content. */
export interface Anchor {
  path: string;
  hash?: string;
}

/** What a record's file says. */
export interface MemoryRecord {
  id: string;
  kind: Kind;
  basis: Basis;
  text: string;
  /** ISO 8601, UTC. */
  created?: string;
  source?: Source;
  paths: Anchor[];
  applies?: { platform?: string; folder?: string; toolchain?: string };
  supersedes: string[];
  /** Records that this one may have reversed. Both are shown, until a person settles it. */
  contradicts?: string[];
  pinned: boolean;
  /** It may have been meant for one task, so agents are not told it until it is said again or accepted. */
  suggested?: boolean;
  /** Oldest first. They stay in the local store, whatever the record's scope. */
  quotes?: Quote[];
  when?: Moment[];
  enforce?: Enforce;
  /** Exact keys under which a hook finds the record, such as `program:npm`. */
  triggers: string[];
  /** Front matter that belongs to one kind, and keys that we do not know. Every scalar is a string. */
  extra: JsonObject;
}

/** A record as this checkout sees it. */
export interface StoredRecord extends MemoryRecord {
  scope: Scope;
  /** Absent for what is derived from journals. */
  file?: string;
  /** Whether its file is in the working tree, where git will carry it. */
  shared: boolean;
  /** `here` if this clone learned it, `team` if it only arrived in the tree, else the library's name after `library:`. */
  origin: "here" | "team" | `library:${string}`;
  archived: boolean;
  /** Equal for records that say the same thing. */
  twinKey: string;
}
