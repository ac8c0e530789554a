import { isSafe } from "../../learning/safe-remarks.ts";
import { visibleText } from "../../learning/skills/hazards.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { remarksAbout, remarksWith } from "../../work/remarks/match.ts";
import type { Remark } from "../../work/remarks/table.ts";
import { standingOrders } from "../../work/rules/learn.ts";
import { subjectOf } from "../../work/words/goal.ts";
import { countTokens } from "../budget.ts";
import type { BriefRequest, Candidate, Listener } from "../candidate.ts";
import { failuresForPrompt } from "./failures.ts";

const FRAME_TOKENS = 14;

type Quoted = Omit<Remark, "session">;

function isUsers({ basis }: Quoted): boolean {
  return basis === "user";
}

function quote({ id, at, basis, text, occasion }: Quoted): string {
  const day = dayOf(at);
  const wordings = {
    user: `Said on ${day}${occasion && `, in answer to "${occasion}"`}: "${text}"`,
    observed: `Worked on ${day}, for "${occasion}": \`${text}\``,
    claimed: `Concluded on ${day}: "${text}"`,
  };
  return `${visibleText(wordings[basis])} [${basis}, ${id}]`;
}

/** Code cannot tell a second half from a change of mind, so older remarks on a subject follow the newest, marked. */
function threadOf(newestFirst: readonly Quoted[], room: number): string {
  const [newest] = newestFirst;
  const isOlder = ({ at }: Quoted): boolean => at !== newest?.at;
  const [latest, older] = [newestFirst.filter((remark) => !isOlder(remark)), newestFirst.filter(isOlder)];
  // What an agent ran or concluded does not overrule the user.
  const mark = older.some(isUsers) && !latest.some(isUsers) ? "Before that:" : "Older, so void where it differs:";
  const text = [...latest.map(quote), ...(older.length > 0 ? [mark, ...older.map(quote)] : [])].join(" ");
  return newestFirst.length === 1 || countTokens(text) <= room ? text : threadOf(newestFirst.slice(0, -1), room);
}

/** The user's rules on a remark's subject. One that came later must be read first, and one that came before is dated by it. */
function rulesBeside(store: Store, remarks: readonly Remark[], prompt: string): Quoted[] {
  const [asked, said] = [subjectOf(prompt), remarks.flatMap(({ text }) => subjectOf(text))];
  const near = standingOrders(store, ({ text }) => {
    const shared = subjectOf(text).filter((word) => said.includes(word));
    return shared.length > 1 || shared.some((word) => asked.includes(word));
  });
  return near.flatMap(({ id, created: at, text }): Quoted[] =>
    at ? [{ id, at, text, basis: "user", occasion: "" }] : [],
  );
}

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
  const isTrapFix = ({ basis, text }: Remark): boolean =>
    basis === "observed" && failuresForPrompt(store, prompt, listener).some((line) => line.body.includes(text));
  return remarksAbout(store, prompt, listener?.key).flatMap((remarks, index): Candidate[] => {
    const shown = remarks.filter(isSafe);
    const [newest] = shown;
    // Without the newest word on a subject, the older ones could mislead.
    const isOutdated = remarks.some((other) => newest && other.at > newest.at && (isUsers(other) || !isUsers(newest)));
    // A trap says its own fix. It is repeated only to date the other remarks.
    if (!newest || isOutdated || shown.every(isTrapFix)) return [];
    const quoted = [...shown, ...rulesBeside(store, shown, prompt).slice(0, 1)];
    quoted.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    const text = threadOf(quoted, store.config.budgets.prompt - FRAME_TOKENS);
    return [
      {
        kind: "remark",
        body: text,
        attribution: "",
        basis: newest.basis,
        id: newest.id,
        at: newest.at,
        match: 0.3 / (index + 1),
      },
    ];
  });
}

/** For `recall`: the remarks with every word of a query, or with its id, newest first. */
export function remarksForQuery(store: Store, query: string, limit: number, asOf?: string): string[] {
  const quotes: string[] = [];
  for (const remark of remarksWith(store, query, asOf)) {
    if (quotes.length === limit) break;
    if (isSafe(remark)) quotes.push(quote(remark));
  }
  return quotes;
}

export function remarkBrief(store: Store, { task, listener }: BriefRequest): Candidate[] {
  return task ? remarksForPrompt(store, task, listener) : [];
}
