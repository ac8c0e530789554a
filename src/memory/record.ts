import type { JsonObject } from "../project/json.ts";

export const KINDS = ["fact", "decision", "constraint", "preference", "failure", "recipe", "task", "handoff"] as const;
export type Kind = (typeof KINDS)[number];

/** How something is known: we saw it run, the user said it, an agent said it, or a rule or model derived it. */
export const BASES = ["observed", "user", "claimed", "inferred"] as const;
export type Basis = (typeof BASES)[number];

export const SCOPES = ["project", "personal", "global"] as const;
export type Scope = (typeof SCOPES)[number];

/** Computed whenever a record is read, never stored. */
export type State = "current" | "stale" | "superseded" | "contradicted" | "archived";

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
  source?: { host?: string; session?: string; step?: string };
  paths: Anchor[];
  applies?: { platform?: string; folder?: string; toolchain?: string };
  supersedes: string[];
  pinned: boolean;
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
