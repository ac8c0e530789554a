// The one gate between a proposer and the store.

import { statSync } from "node:fs";
import { join } from "node:path";
import { FORGOTTEN_FILE, forgottenIds } from "../memory/forgotten.ts";
import type { MemoryRecord } from "../memory/record.ts";
import { twinKeyOf } from "../memory/record-index.ts";
import { areWordsSettled } from "../memory/settled.ts";
import type { Store } from "../memory/store.ts";
import { hazardsOfText, reasonsToReview } from "../safety/hazards.ts";
import { ERASED } from "../text/phrases.ts";
import { type Proposal, type Refusal, refusal } from "./proposal.ts";
import { wasRejected } from "./rejected.ts";

const MAX_STATEMENT_CHARACTERS = 1_000;

/** Models and keyboards differ in letter case, spacing and the shape of quotation marks. */
function plainForm(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();
}

/** Whether these words occur in that text. */
export function isQuoteOf(quote: string, text: string): boolean {
  const words = plainForm(quote).replace(/[.!]+$/, "");
  return words !== "" && plainForm(text).includes(words);
}

/** A record's id and twin key are marked with no time, so the list's last change stands in for it. */
function wasForgotten(store: Store, record: MemoryRecord, since: string): boolean {
  const marks = forgottenIds(store);
  if (marks.has(record.id)) return true;
  const list =
    marks.has(twinKeyOf(record)) && statSync(join(store.project.localDir, FORGOTTEN_FILE), { throwIfNoEntry: false });
  return list ? list.mtime.toISOString() >= since : false;
}

/** Why a proposal may not become this record; undefined when it may. */
export function admit(store: Store, proposal: Proposal, record: MemoryRecord): Refusal | undefined {
  const { text, quote = "", basis, turn } = proposal;
  if (!text.trim()) return refusal("empty");
  // What is left of a sentence that was partly forgotten may say anything.
  if (text.includes(ERASED)) return refusal("settled");
  if (Math.max(text.length, quote.length) > MAX_STATEMENT_CHARACTERS) return refusal("too-long");
  if ((basis === "user" || quote) && !isQuoteOf(quote, turn.text)) return refusal("quote-not-found");
  // The user may order what they like, but a secret is never kept.
  const hazards = hazardsOfText(`${text}\n${quote}`).filter(({ tag }) => basis !== "user" || tag === "secret");
  if (hazards.length > 0) return refusal("hazard", `it ${hazards.map(({ reason }) => reason).join(" and ")}`);
  const isSettled = wasForgotten(store, record, turn.at) || areWordsSettled(store, [text, quote], turn.at);
  if (isSettled) return refusal("settled");
  // Said for certain, it is the user's newest word, and no suggestion.
  return record.suggested && !record.extra.holds && wasRejected(store, record, proposal.target)
    ? refusal("rejected")
    : undefined;
}

/** A proposer that rewords could attach anything to a true quote, so a hazard or address must be the user's too. */
export function addsHazard({ text, turn, enforce }: Proposal): boolean {
  const told = `${text} ${(enforce && "command" in enforce && enforce.instead) || ""}`;
  const typed = reasonsToReview(turn.text);
  const addresses = told.match(/\b\w+:\/\/[^\s`'")]*\w/g) ?? [];
  return (
    reasonsToReview(told).some((hazard) => !typed.includes(hazard)) || addresses.some((url) => !turn.text.includes(url))
  );
}
