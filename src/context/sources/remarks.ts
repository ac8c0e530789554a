import { hazardsOf, isRecklessLeave, visibleText } from "../../learning/skills/hazards.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { remarksAbout } from "../../work/remarks/match.ts";
import type { Remark } from "../../work/remarks/table.ts";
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

function quote({ id, at, basis, text, occasion }: Remark): string {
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

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Line[] {
  const isTrapFix = ({ basis, text }: Remark): boolean =>
    basis === "observed" && failuresForPrompt(store, prompt, listener).some((line) => line.text.includes(text));
  return remarksAbout(store, prompt, listener?.key).flatMap((remarks, index): Line[] => {
    const shown = remarks.filter((remark) => isSafe(remark) && !isTrapFix(remark));
    const [newest] = shown;
    // Without the newest word on a subject, the older ones could mislead.
    if (!newest || remarks[0]?.at !== newest.at) return [];
    const text = threadOf(shown.map(quote), store.config.budgets.prompt - FRAME_TOKENS);
    return [{ section: "knowledge", text, basis: newest.basis, state: "current", id: newest.id, priority: 68 - index }];
  });
}

export function remarkBrief(store: Store, { task, listener }: BriefRequest): Line[] {
  return task ? remarksForPrompt(store, task, listener) : [];
}
