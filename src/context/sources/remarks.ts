import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { remarksAbout } from "../../work/remarks.ts";
import type { BriefRequest, Line, Listener } from "../line.ts";

const MOST_REMARKS = 2;

/** Quoted and dated, never reworded: the agent judges whether it still holds. */
export function remarksForPrompt(store: Store, prompt: string, listener?: Listener): Line[] {
  return remarksAbout(store, prompt, listener?.key)
    .slice(0, MOST_REMARKS)
    .map(({ id, at, text }, index) => ({
      section: "knowledge",
      text: `Said on ${dayOf(at)}: "${text}" [user, ${id}]`,
      basis: "user",
      state: "current",
      id,
      priority: 68 - index,
    }));
}

export function remarkBrief(store: Store, { task, listener }: BriefRequest): Line[] {
  return task ? remarksForPrompt(store, task, listener) : [];
}
