import type { PlanEvent } from "../journal/event.ts";
import type { Check } from "./checks/check.ts";
import type { Claim } from "./words/claims.ts";

export interface MadeClaim extends Claim {
  at: string;
  /** A run of the session bore it out when it was made. */
  supported: boolean;
}

/** The stretch of a session that is spent on one goal. A long session has several. */
export interface Episode {
  /** Its position in the session, counted from 0. */
  number: number;
  /** Absent when the user only said "continue", and for an agent with no hooks. */
  goal?: string;
  /** The latest request that built on the goal. */
  followUp?: string;
  branch?: string;
  startedAt: string;
  lastAt: string;
  /** Changed with an edit tool. */
  edited: string[];
  /** Seen to change while the session ran commands. Another agent in the same tree may have done it. */
  noticed: string[];
  committed: boolean;
  plan: PlanEvent["steps"];
  /** The checks that passed after its last edit. */
  passed: Pick<Check, "command" | "kind" | "narrow">[];
  claims: MadeClaim[];
  closingWords?: string;
  /** What its closing words say is left to do. */
  next?: string;
  /** The agent was working on it when last heard from: it is still running, or was killed. */
  midTurn: boolean;
}

const MOST = { files: 200, steps: 40 };

export function newEpisode(number: number, at: string, branch?: string): Episode {
  const lists = { edited: [], noticed: [], plan: [], passed: [], claims: [] };
  return { number, branch, startedAt: at, lastAt: at, committed: false, midTurn: false, ...lists };
}

export function withFiles(files: readonly string[], more: readonly string[]): string[] {
  return [...new Set([...files, ...more])].slice(-MOST.files);
}

export function filesOfEpisode({ edited, noticed }: Episode): string[] {
  return withFiles(edited, noticed);
}

export function withPlan(plan: Episode["plan"], { steps, partial }: PlanEvent): Episode["plan"] {
  if (!partial) return steps.slice(0, MOST.steps);
  const merged = [...plan];
  for (const step of steps) {
    const index = step.id === undefined ? -1 : merged.findIndex(({ id }) => id === step.id);
    if (index < 0) merged.push(step);
    else merged[index] = { ...step, text: step.text ?? merged[index]?.text };
  }
  return merged.slice(-MOST.steps);
}

/** The steps that are left, the one in progress first. */
export function openSteps(plan: Episode["plan"]): string[] {
  return ["active", "pending"].flatMap((status) => plan.flatMap((step) => (step.status === status && step.text) || []));
}
