import { existsSync } from "node:fs";
import * as z from "zod";
import { redactionNotice } from "../../journal/redact.ts";
import { applyChange, standingChanges, type Writes } from "../../learning/history.ts";
import { findSkill, getSkill } from "../../learning/skills/catalog.ts";
import { skillFile } from "../../learning/skills/folders.ts";
import { MAX_SKILL_BYTES, requireValidSkill } from "../../learning/skills/format.ts";
import { linkSkills } from "../../learning/skills/links.ts";
import type { Skill } from "../../learning/skills/skill.ts";
import { approveSkill, retireSkill, undoSkill } from "../../learning/skills/store.ts";
import { publishable } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { exactText } from "../../memory/undo.ts";
import { CarryoverError } from "../../project/errors.ts";
import { relativeTo } from "../../project/paths.ts";
import { withoutLinks } from "../../project/project.ts";
import { type Made, requireUnchanged } from "./undo-stack.ts";

export const SKILL_CHANGE = z.discriminatedUnion("action", [
  z.object({ action: z.enum(["approve", "retire", "undo"]) }),
  z.object({ action: z.literal("edit"), text: z.string(), was: z.string() }),
]);
export type SkillChange = z.infer<typeof SKILL_CHANGE>;
export type SkillAction = SkillChange["action"];

const DONE: Record<SkillAction, string> = {
  approve: "Approved",
  edit: "Edited",
  retire: "Retired",
  undo: "Took back the last change to",
};

export function actionsOnSkill(store: Store, skill: Skill): SkillAction[] {
  // A clone can bring a link that leads anywhere.
  const leadsOutside = skill.shared && relativeTo(store.project.root, withoutLinks(skill.file)) === undefined;
  const offered: Record<SkillAction, boolean> = {
    approve: skill.status === "retired" || findSkill(store, skill.name, "pending") !== undefined,
    edit: skill.status !== "retired" && !skill.origin.startsWith("library:") && !leadsOutside,
    undo: standingChanges(store, skill.name).length > 0,
    retire: skill.status !== "retired",
  };
  return (Object.keys(offered) as SkillAction[]).filter((action) => offered[action]);
}

function edit(store: Store, { name, file, shared }: Skill, typed: string, was: string): void {
  requireUnchanged(exactText(file), was);
  const text = publishable(store.project, typed).replace(/\r?\n/g, /\r\n/.test(was) ? "\r\n" : "\n");
  if (Buffer.byteLength(text) > MAX_SKILL_BYTES) {
    throw new CarryoverError("TOO_LARGE", `A skill holds at most ${MAX_SKILL_BYTES / 1024} KB. Shorten it.`);
  }
  requireValidSkill(text, name);
  const copy = skillFile(store.project, "local", name);
  const files = shared && existsSync(copy) ? [file, copy] : [file];
  const writes: Writes = files.map((path) => [path, text]);
  applyChange(store, { subject: name, action: "revise", reason: "Edited in the viewer." }, writes);
  linkSkills(store.project);
}

export function changeSkill(store: Store, name: string, change: SkillChange): Made {
  const skill = getSkill(store, name);
  if (!actionsOnSkill(store, skill).includes(change.action)) {
    throw new CarryoverError("REFUSED", `"${change.action}" does not apply to this skill as it is now.`);
  }
  const refusesRevision = change.action === "retire" && skill.status === "active" && findSkill(store, name, "pending");
  if (change.action === "edit") edit(store, skill, change.text, change.was);
  else if (change.action === "approve") approveSkill(store, name);
  else if (change.action === "retire") retireSkill(store, name, "Retired in the viewer.");
  else undoSkill(store, name);
  const notice = change.action === "edit" && redactionNotice(change.text);
  const label = `${refusesRevision ? "Refused the change to" : DONE[change.action]} ${name}`;
  return { label: notice ? `${label}. ${notice}` : label };
}
