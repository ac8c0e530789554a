import { type ComposedBrief, composeBrief } from "../context/brief.ts";
import type { Section } from "../context/line.ts";
import type { Basis, State } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { deadlineIn } from "../project/deadline.ts";
import { sweep } from "./sweep.ts";

export interface ResumeOptions {
  /** What you are about to do. It selects what is relevant, and adds a route when there is evidence for one. */
  task?: string;
  /** In tokens. */
  budget?: number;
}

export interface Brief {
  text: string;
  tokens: number;
  omitted: number;
  items: { section: Section; text: string; basis: Basis; state: State }[];
}

const TREE_DEADLINE_MS = 5_000;

/** The brief that the next agent gets, with the lines that did not fit. */
export function nextBrief(store: Store, { task, budget }: ResumeOptions = {}): ComposedBrief {
  const deadline = deadlineIn(TREE_DEADLINE_MS);
  return composeBrief(store, { task, snapshot: sweep(store, deadline), deadline }, { budgetTokens: budget });
}

export function resume(store: Store, options: ResumeOptions = {}): Brief {
  const { text, tokens, omitted, kept } = nextBrief(store, options);
  return {
    text,
    tokens,
    omitted,
    items: kept.map(({ section, text, basis, state }) => ({ section, text, basis, state })),
  };
}
