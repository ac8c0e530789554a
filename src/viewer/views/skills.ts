import { type Change, listChanges } from "../../learning/history.ts";
import { brokenSkills, findSkill, getSkill, listSkills } from "../../learning/skills/catalog.ts";
import { SKILL_FILE } from "../../learning/skills/folders.ts";
import type { Skill } from "../../learning/skills/skill.ts";
import { pendingDiff } from "../../learning/skills/store.ts";
import type { Store } from "../../memory/store.ts";
import { exactText } from "../../memory/undo.ts";
import { patchOf } from "../../text/patch.ts";
import { findSession } from "../../work/sessions.ts";
import { actionsOnSkill, type SkillAction } from "../changes/skills.ts";
import { fileName } from "./links.ts";
import { goalOf } from "./sessions.ts";

export type ListedSkill = Pick<Skill, "name" | "description" | "status" | "trust" | "basis" | "origin" | "reason">;

export interface SkillsView {
  /** Those that wait for approval come first. */
  skills: ListedSkill[];
  broken: { file: string; problem: string }[];
}

export interface SkillView extends Skill {
  /** The whole file, for editing. */
  source: string;
  /** A revision that waits beside the skill in use. */
  revision?: { reason?: string; diff?: string };
  /** The sessions that it came from. Only those that this clone has are `known`. */
  evidence: { session: string; known: boolean; goal?: string }[];
  /** The newest first. */
  history: (Pick<Change, "id" | "at" | "action" | "reason"> & { diff?: string })[];
  actions: SkillAction[];
}

const MOST_CHANGES = 20;

export function skillsView(store: Store): SkillsView {
  return {
    skills: listSkills(store)
      .sort((a, b) => Number(b.status === "pending") - Number(a.status === "pending"))
      .map(({ name, description, status, trust, basis, origin, reason }) => {
        return { name, description, status, trust, basis, origin, reason };
      }),
    broken: brokenSkills(store).map(({ file, problem }) => ({ file: fileName(store, file), problem })),
  };
}

function revisionIn({ files }: Change): string | undefined {
  const revised = files.find(({ path, before, after }) => path.endsWith(SKILL_FILE) && before && after);
  return revised && patchOf(SKILL_FILE, revised.before, revised.after ?? "");
}

export function skillView(store: Store, name: string): SkillView {
  const skill = getSkill(store, name);
  const waiting = skill.status === "active" ? findSkill(store, name, "pending") : undefined;
  return {
    ...skill,
    file: fileName(store, skill.file),
    source: exactText(skill.file) ?? "",
    revision: waiting && { reason: waiting.reason, diff: pendingDiff(store, name) },
    evidence: skill.sessions.map((session) => {
      return { session, known: findSession(store, session) !== undefined, goal: goalOf(store, session) };
    }),
    history: listChanges(store, name)
      .slice(-MOST_CHANGES)
      .reverse()
      .map((change) => {
        const { id, at, action, reason } = change;
        return { id, at, action, reason, diff: revisionIn(change) };
      }),
    actions: actionsOnSkill(store, skill),
  };
}
