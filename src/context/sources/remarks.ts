import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { visibleText } from "../../safety/hazards.ts";
import { remarksAbout, remarksWith } from "../../statements/remarks/search.ts";
import type { Remark } from "../../statements/remarks/table.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";

/** Far below a record's, since nobody has said that a remark still holds. */
const BEST_MATCH = 0.3;

function quote({ id, at, basis, text, occasion }: Remark): string {
  const opening = `${basis === "user" ? "Said" : "Concluded"} on ${dayOf(at)}`;
  return `${visibleText(`${opening}${occasion && `, in answer to "${occasion}"`}: "${text}"`)} [${basis}, ${id}]`;
}

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  return remarksAbout(store, prompt, listener?.key).map((remark, index) => {
    const { id, at, basis } = remark;
    return { kind: "remark", body: quote(remark), attribution: "", basis, id, at, match: BEST_MATCH / (index + 1) };
  });
}

/** For `recall`: the remark with this id, or those that have most of the query's words. */
export function remarksForQuery(store: Store, query: string, limit: number, asOf?: string): string[] {
  const quotes: string[] = [];
  for (const remark of remarksWith(store, query, asOf)) if (quotes.push(quote(remark)) === limit) break;
  return quotes;
}

export function remarkBrief(store: Store, { task, listener }: BriefRequest): Candidate[] {
  return task ? remarksForPrompt(store, task, listener) : [];
}
