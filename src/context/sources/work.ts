import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { currentBranch } from "../../project/project.ts";
import { listSome } from "../../project/text.ts";
import { selectSessions } from "../../work/sessions.ts";
import { changedPaths } from "../../work/tree.ts";
import type { BriefRequest, Line, Listener, PlannedCommand, Section } from "../line.ts";

function observed(section: Section, text: string): Line {
  return { section, text, basis: "observed", state: "current", priority: 95 };
}

export function workBrief(store: Store, { snapshot, deadline }: BriefRequest): Line[] {
  const recent = selectSessions(store, "branch is ?", [currentBranch(store.project) ?? null], 20);
  const last = recent.find(({ progress }) => progress.edited.length > 0);
  if (!last) return [];
  const { session, progress } = last;
  const verified = progress.checks.filter(
    ({ code }) =>
      snapshot && typeof code === "object" && changedPaths(store.project, code, snapshot, deadline)?.length === 0,
  );
  return [
    observed("work", `Active: ${progress.goal ?? "unnamed work"} (${session.host}, ${dayOf(progress.lastAt)})`),
    observed("work", `Edited: ${listSome(progress.edited, 8)}`),
    ...verified.map((run) => observed("verified", `Verified: \`${run.command}\` passed on this code`)),
  ];
}

export function workForPrompt(_store: Store, _prompt: string, _listener?: Listener): Line[] {
  return [];
}

export function workForCommand(_store: Store, _planned: PlannedCommand, _listener?: Listener): Line[] {
  return [];
}

export function workForPaths(_store: Store, _paths: readonly string[], _listener?: Listener): Line[] {
  return [];
}

/** Why the agent should not stop yet. */
export function workForTurnEnd(_store: Store, _listener: Listener): Line[] {
  return [];
}
