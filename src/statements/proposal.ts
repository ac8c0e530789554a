import type { Enforce } from "../memory/enforce.ts";
import type { Basis, Kind, Moment, Scope, StoredRecord } from "../memory/record.ts";
import type { JsonObject } from "../project/json.ts";
import type { Turn } from "./turns.ts";

export const OPERATIONS = ["add", "again", "revise", "withdraw"] as const;
export type Operation = (typeof OPERATIONS)[number];

/** What a proposer offers to keep. */
export interface Proposal {
  by: "plain-order" | "agent" | "recurrence" | "reader";
  operation: Operation;
  /** The id of the record that is said again, revised or withdrawn. `add` finds out for itself what is known. */
  target?: string;
  /** Further records that the same words revise or withdraw. */
  otherTargets?: string[];
  /** One sentence that stands alone. */
  text: string;
  /** `user` needs a quote that is found in the turn. */
  basis: Basis;
  quote?: string;
  /** Where it was said. For an agent's finding, the turn that led to it. */
  turn: Turn;
  /** False for a "maybe": a new record is then only suggested, and a reversal only casts doubt. */
  sure: boolean;
  /** Only a person's acceptance makes it current, however often it is said. */
  needsReview?: boolean;
  /** Default: that of the target, else `preference` for the user's words and `fact` for others'. */
  kind?: Kind;
  /** Default: `project`. Nothing is written to the working tree, whatever the scope. */
  scope?: Scope;
  when?: Moment[];
  /** From the project's root. */
  paths?: string[];
  enforce?: Enforce;
  /** Further front matter, such as the steps of a finding. */
  extra?: JsonObject;
}

export const REFUSALS = {
  empty: "it has no text",
  "too-long": "it is too long for one statement",
  "quote-not-found": "the user did not write those words in that turn",
  hazard: "it is not safe to keep without a person's approval",
  settled: "the user has since forgotten, archived or reworded it",
  rejected: "the user rejected it in review",
  outdated: "the user has spoken on it since",
  "no-target": "the record that it changes was not found",
  outranked: "only the user's words can change the user's record",
} as const;

export interface Refusal {
  result: "refused";
  code: keyof typeof REFUSALS;
  /** For a person to read. */
  reason: string;
}

/** `known` means that these very words were counted before, so nothing changed. */
export interface Kept {
  result: "added" | "again" | "revised" | "withdrawn" | "contradicted" | "known";
  /** The record that now says it. For `withdrawn`, the one that no longer holds. */
  record: StoredRecord;
}

export type Outcome = Kept | Refusal;

export function refusal(code: Refusal["code"], detail?: string): Refusal {
  return { result: "refused", code, reason: detail ? `${REFUSALS[code]}: ${detail}` : REFUSALS[code] };
}
