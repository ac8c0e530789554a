import type { Enforce } from "../memory/enforce.ts";

export type AuditRule =
  "too-long" | "unreadable" | "contradicted" | "hidden-file" | "missing-path" | "missing-script" | "repeated-text";

export interface AuditFinding {
  /** Relative to the root, or else to `~`. */
  file: string;
  line: number;
  rule: AuditRule;
  message: string;
}

/** A line of an instruction file that a program could check. It is a suggested record until it is accepted. */
export interface AuditOffer {
  id: string;
  file: string;
  line: number;
  text: string;
  enforce: Enforce;
  /** How many of this clone's past commands and edits broke it, and how many there are. */
  broken: number;
  actions: number;
}

export interface RefusedOffer {
  file: string;
  line: number;
  reason: string;
}
