import { anchorTo } from "../memory/anchors.ts";
import type { MemoryRecord } from "../memory/record.ts";
import { findRecord } from "../memory/records.ts";
import { completeRecord } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { wordingOf } from "../memory/wording.ts";
import { fingerprint } from "../project/text.ts";
import { addsHazard, admit } from "./admit.ts";
import type { Outcome, Proposal } from "./proposal.ts";
import { reconcile } from "./reconcile.ts";

/** The id depends only on the words and where they stand, so reading a journal again adds nothing. */
function draftOf(store: Store, proposal: Proposal): MemoryRecord {
  const { by, basis, quote, turn, enforce, when, paths = [], needsReview } = proposal;
  const text = proposal.text.trim();
  const place = { session: turn.session, step: String(turn.step) };
  const target = proposal.target ? findRecord(store, proposal.target) : undefined;
  return completeRecord(store, {
    id: fingerprint(JSON.stringify([turn.session, turn.at, text])).slice(0, 10),
    kind: proposal.kind ?? target?.kind ?? (basis === "user" ? "preference" : "fact"),
    basis,
    text,
    created: turn.at,
    source: { host: turn.host, ...place, by, wording: wordingOf({ text, enforce }) },
    paths: paths.map((path) => anchorTo(store.project, path)),
    suggested: !proposal.sure || needsReview || (turn.byProgram && basis === "user") || undefined,
    quotes: quote ? [{ text: quote.trim(), at: turn.at, ...place }] : undefined,
    when,
    enforce,
    extra: { ...proposal.extra, ...(needsReview && { review: "needed" }) },
  });
}

/** The one way from what was said to a record. It is safe to repeat, and it never writes to the working tree. */
export function propose(store: Store, offered: Proposal): Outcome {
  const isReworded = offered.basis === "user" && offered.by !== "plain-order";
  const proposal = { ...offered, needsReview: offered.needsReview || (isReworded && addsHazard(offered)) };
  const draft = draftOf(store, proposal);
  return admit(store, proposal, draft) ?? reconcile(store, proposal, draft);
}
