import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { visibleText } from "../../safety/hazards.ts";
import { remarksAbout, remarksWith, type Said } from "../../statements/remarks/search.ts";
import { isRemarkId } from "../../statements/remarks/table.ts";
import { ALIKE, likeness, sharedCount, subjectOf } from "../../text/likeness.ts";
import { countTokens } from "../budget.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";

/** Far below a record's, since nobody has said that a remark still holds. */
const BEST_MATCH = 0.3;

const FRAME_TOKENS = 14;

function quote({ id, at, basis, text, occasion }: Said): string {
  const opening = `${basis === "user" ? "Said" : "Concluded"} on ${dayOf(at)}`;
  return `${visibleText(`${opening}${occasion && `, in answer to "${occasion}"`}: "${text}"`)} [${basis}, ${id}]`;
}

/** Two remarks that one request has found may have nothing to do with each other. Their own words must show it. */
function areRelated(a: Said, b: Said, request: string): boolean {
  const [own, other] = [subjectOf(`${a.occasion} ${a.text}`), subjectOf(`${b.occasion} ${b.text}`)];
  const shared = new Set([...own].filter((word) => other.has(word)));
  return likeness(a.text, b.text) >= ALIKE.related || sharedCount(shared, subjectOf(request)) > 0;
}

/** Code cannot tell a second half from a change of mind, so older words on a subject follow the newest, marked. */
function quoteAll([newest, ...older]: readonly Said[], request: string, room: number): string {
  if (!newest) return "";
  if (older.length === 0) return quote(newest);
  // What an agent concluded does not overrule the user.
  const markOf = (one: Said): string =>
    newest.basis === "user" && areRelated(newest, one, request) ? "Older, so void where it differs:" : "Before that:";
  const text = [quote(newest), ...older.flatMap((one) => [markOf(one), quote(one)])].join(" ");
  return countTokens(text) <= room ? text : quoteAll([newest, ...older.slice(0, -1)], request, room);
}

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  return remarksAbout(store, prompt, listener?.key).map((words, index) => {
    // A record among them is told in its own right, so a remark gives the line its id.
    const { id, at, basis } = words.find((one) => isRemarkId(one.id)) as Said;
    const body = quoteAll(words, prompt, store.config.budgets.prompt - FRAME_TOKENS);
    return { kind: "remark", body, attribution: "", basis, id, at, match: BEST_MATCH / (index + 1) };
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
