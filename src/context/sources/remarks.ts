import { hazardsOf, isRecklessLeave, visibleText } from "../../learning/skills/hazards.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { remarksAbout } from "../../work/remarks/match.ts";
import type { Remark } from "../../work/remarks/table.ts";
import { standingOrders } from "../../work/rules/learn.ts";
import { subjectOf } from "../../work/words/goal.ts";
import { countTokens } from "../budget.ts";
import type { BriefRequest, Line, Listener } from "../line.ts";
import { failuresForPrompt } from "./failures.ts";

const FRAME_TOKENS = 14;

/** Nobody approves a remark, so what would hold a skill for approval is not said at all. */
function isSafe({ basis, text, occasion }: Remark): boolean {
  const pasted = /(?:^| )> .*/.exec(text)?.[0];
  const ofOthers = basis === "user" ? `${occasion} ${pasted ?? ""}` : text;
  return !isRecklessLeave(text) && (!ofOthers.trim() || hazardsOf(ofOthers).length === 0);
}

function quote({ id, at, basis, text, occasion }: Omit<Remark, "session">): string {
  const day = dayOf(at);
  const wordings = {
    user: `Said on ${day}${occasion && `, in answer to "${occasion}"`}: "${text}"`,
    observed: `Worked on ${day}, for "${occasion}": \`${text}\``,
    claimed: `Concluded on ${day}: "${text}"`,
  };
  return `${visibleText(wordings[basis])} [${basis}, ${id}]`;
}

/** Code cannot tell a second half from a change of mind, so older remarks on a subject follow the newest, marked. */
function threadOf([newest = "", ...older]: string[], room: number): string {
  const text = older.length > 0 ? `${newest} Older, so void where it differs: ${older.join(" ")}` : newest;
  return older.length === 0 || countTokens(text) <= room ? text : threadOf([newest, ...older.slice(0, -1)], room);
}

/** The user's rules on a remark's subject. One that came later must be read first, and one that came before is dated by it. */
function rulesBeside(store: Store, remarks: readonly Remark[], prompt: string): { at: string; text: string }[] {
  const [asked, said] = [subjectOf(prompt), remarks.flatMap(({ text }) => subjectOf(text))];
  const near = standingOrders(store, ({ text }) => {
    const shared = subjectOf(text).filter((word) => said.includes(word));
    return shared.length > 1 || shared.some((word) => asked.includes(word));
  });
  return near.flatMap(({ id, created: at, text }) =>
    at ? { at, text: quote({ id, at, text, basis: "user", occasion: "" }) } : [],
  );
}

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Line[] {
  const isTrapFix = ({ basis, text }: Remark): boolean =>
    basis === "observed" && failuresForPrompt(store, prompt, listener).some((line) => line.text.includes(text));
  return remarksAbout(store, prompt, listener?.key).flatMap((remarks, index): Line[] => {
    const shown = remarks.filter((remark) => isSafe(remark) && !isTrapFix(remark));
    const [newest] = shown;
    // Without the newest word on a subject, the older ones could mislead.
    if (!newest || remarks[0]?.at !== newest.at) return [];
    const quotes = [
      ...shown.map((remark) => ({ at: remark.at, text: quote(remark) })),
      ...rulesBeside(store, shown, prompt).slice(0, 1),
    ];
    const newestFirst = quotes.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)).map(({ text }) => text);
    const text = threadOf(newestFirst, store.config.budgets.prompt - FRAME_TOKENS);
    return [{ section: "knowledge", text, basis: newest.basis, state: "current", id: newest.id, priority: 68 - index }];
  });
}

export function remarkBrief(store: Store, { task, listener }: BriefRequest): Line[] {
  return task ? remarksForPrompt(store, task, listener) : [];
}
