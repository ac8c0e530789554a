import { existsSync } from "node:fs";
import { withoutVariableValues } from "../../evidence/lean-command.ts";
import { publishable } from "../../memory/save.ts";
import type { Store } from "../../memory/store.ts";
import { exactText } from "../../memory/undo.ts";
import { CarryoverError } from "../../project/errors.ts";
import { relativeTo } from "../../project/paths.ts";
import { withoutLinks } from "../../project/project.ts";
import { type HazardTag, hasHazard, hazardsOfText, visibleText } from "../../safety/hazards.ts";
import { patchOf } from "../../text/patch.ts";
import { applyChange, type Change, listChanges, standingChanges, undoInHistory, type Writes } from "../history.ts";
import type { SavedSkill } from "../operations.ts";
import { findSkill, getSkill } from "./catalog.ts";
import { REASON_FILE, type Shelf, SKILL_FILE, skillFile } from "./folders.ts";
import { formatSkill, isAsLearned } from "./format.ts";
import { linkSkills } from "./links.ts";
import { mergeSkills } from "./merge.ts";
import { isBorrowed, type Skill, type SkillDraft, type Trust } from "./skill.ts";

/** Marks a pending skill that must stay out of the tree once it is approved. */
const PERSONAL_FILE = "personal";

export interface SaveSkillOptions {
  /** Keep it out of the working tree. Hooks still deliver it in this clone. */
  personal?: boolean;
  /** The caller's own reasons to wait for approval. */
  hold?: string[];
}

function change(store: Store, subject: string, action: Change["action"], writes: Writes, reason?: string): boolean {
  const changed = applyChange(store, { subject, action, reason }, writes) !== undefined;
  linkSkills(store.project);
  return changed;
}

function setAside({ project }: Store, shelf: Shelf, name: string, text?: string, reason?: string): Writes {
  return [
    [skillFile(project, shelf, name), text],
    [skillFile(project, shelf, name, REASON_FILE), reason && `${reason}\n`],
  ];
}

function clearPending(store: Store, name: string): Writes {
  return [...setAside(store, "pending", name), [skillFile(store.project, "pending", name, PERSONAL_FILE), undefined]];
}

function putInUse({ project }: Store, name: string, text: string | undefined, shared: boolean): Writes {
  const inTree = skillFile(project, "tree", name);
  // A clone can bring a link that leads anywhere.
  if (shared && relativeTo(project.root, withoutLinks(inTree)) === undefined) {
    throw new CarryoverError("OUTSIDE_PROJECT", `${inTree} leads out of the repository. Remove the link on its path.`);
  }
  return [skillFile(project, "local", name), ...(shared ? [inTree] : [])].map((file) => [file, text]);
}

function cleaned({ project }: Store, draft: SkillDraft, shared: boolean): SkillDraft {
  const clean = (text: string): string => {
    const safe = publishable(project, visibleText(text));
    return shared ? withoutVariableValues(safe) : safe;
  };
  return {
    ...draft,
    description: clean(draft.description),
    body: clean(draft.body).trim(),
    symptoms: draft.symptoms.map(clean),
    failing: draft.failing && clean(draft.failing),
    remedy: draft.remedy && clean(draft.remedy),
  };
}

/** Lines that tell when a skill applies or what once happened. The commands that they name are not to be run. */
const ACCOUNT = /^(?:Use when|Why:) .*/gm;

/** Why a person must approve these lines of a skill. A routine is told only on request, and publishes only if asked. */
export function hazardsIn({ cues }: Pick<SkillDraft, "cues">, lines: string): string[] {
  const text = lines.replace(/^Avoid: /gm, "Avoid ");
  const ordered = hazardsOfText(text.replace(ACCOUNT, ""));
  const counts = (tag: HazardTag): boolean =>
    tag === "publishes" ? !cues && hasHazard(ordered, tag) : tag !== "adds-package" || hasHazard(ordered, tag);
  return hazardsOfText(text).flatMap(({ tag, reason }) => (counts(tag) ? reason : []));
}

function reasonsToHold(store: Store, draft: SkillDraft, active: Skill | undefined): string[] {
  const linesOf = (skill: SkillDraft): string[] => [skill.description, ...skill.body.split("\n")];
  const accepted = active ? linesOf(active) : [];
  const added = linesOf(draft).filter((line) => !accepted.includes(line));
  const inTree = existsSync(skillFile(store.project, "tree", draft.name));
  const isPersons = (active && active.authorship !== "learned") || (inTree && !active?.shared);
  const reasons = {
    "changes a skill that a person wrote or edited": isPersons,
    "replaces a library's skill": active && isBorrowed(active),
    "was retired before": findSkill(store, draft.name, "retired"),
    "waits because reviewSkills is on": store.config.reviewSkills,
  };
  return [
    ...hazardsIn(draft, added.join("\n")),
    ...Object.entries(reasons).flatMap(([text, holds]) => (holds ? text : [])),
  ];
}

function rewriteMetadata(
  store: Store,
  skill: Skill,
  fields: Partial<SkillDraft>,
  action: Change["action"],
  reason?: string,
): boolean {
  if (skill.authorship !== "learned" || isBorrowed(skill)) return false;
  const text = formatSkill({ ...skill, ...fields });
  const isOwn = skill.status === "active" && skill.origin === "here";
  change(
    store,
    skill.name,
    action,
    isOwn ? putInUse(store, skill.name, text, skill.shared) : [[skill.file, text]],
    reason,
  );
  return true;
}

/** Adds or revises a skill. One that is risky, or would replace a person's work, is held for approval instead. */
export function saveSkill(store: Store, proposed: SkillDraft, options: SaveSkillOptions = {}): SavedSkill {
  const { name } = proposed;
  const active = findSkill(store, name, "active");
  const shared = active?.shared || !options.personal;
  const draft = cleaned(store, proposed, shared);
  const text = formatSkill(draft);
  if (active?.description === draft.description && active.body === draft.body) {
    // More evidence for the same text.
    rewriteMetadata(store, active, { sessions: draft.sessions, symptoms: draft.symptoms, cues: draft.cues }, "revise");
    return { name, file: active.file, outcome: "unchanged" };
  }
  const holds = [...(options.hold ?? []), ...reasonsToHold(store, draft, active)];
  if (options.personal && active?.shared) holds.push("would publish the user's own words");
  if (holds.length > 0) {
    const reason = `It ${holds.join(", and ")}.`;
    const writes = setAside(store, "pending", name, text, reason);
    writes.push([skillFile(store.project, "pending", name, PERSONAL_FILE), shared ? undefined : ""]);
    // What a person has turned down is not proposed again.
    const isRepeat = standingChanges(store, name).some(({ files }) => files.some(({ after }) => after === text));
    const outcome = !isRepeat && change(store, name, "hold", writes, reason) ? "held" : "unchanged";
    return { name, file: skillFile(store.project, "pending", name), outcome, reason };
  }
  change(store, name, active ? "revise" : "add", [
    ...putInUse(store, name, text, shared),
    ...clearPending(store, name),
  ]);
  return { name, file: getSkill(store, name).file, outcome: active ? "revised" : "added" };
}

/** A waiting skill's text, with whatever a person has changed in the one in use. */
function textToApprove(store: Store, waiting: Skill): string {
  const offered = exactText(waiting.file) ?? "";
  const active = findSkill(store, waiting.name, "active");
  if (!active || active.authorship === "learned" || isBorrowed(active)) return offered;
  const current = exactText(active.file) ?? "";
  const learned = listChanges(store, waiting.name)
    .flatMap(({ files }) => files.filter(({ path }) => path === `skills/local/${waiting.name}/${SKILL_FILE}`))
    .findLast(({ after }) => after && isAsLearned(after))?.after;
  return mergeSkills(learned, current, offered);
}

/** Puts a pending skill, or else a retired one, into use. */
export function approveSkill(store: Store, name: string): Skill {
  const skill = findSkill(store, name, "pending") ?? getSkill(store, name);
  if (skill.status === "active")
    throw new CarryoverError("REFUSED", `"${name}" is in use, and nothing waits for approval.`);
  const retirement = standingChanges(store, name).findLast(({ action }) => action === "retire");
  if (skill.file === skillFile(store.project, "retired", name) && retirement) {
    undoInHistory(store, retirement);
    linkSkills(store.project);
    return findSkill(store, name, "pending") ? approveSkill(store, name) : getSkill(store, name);
  }
  const shared = !existsSync(skillFile(store.project, "pending", name, PERSONAL_FILE));
  const cleared = [...clearPending(store, name), ...setAside(store, "retired", name)];
  change(store, name, "approve", [...putInUse(store, name, textToApprove(store, skill), shared), ...cleared]);
  return getSkill(store, name);
}

/**
 * Takes a skill out of use, keeping its text and the reason; the learner does not bring it back. Where a revision
 * waits beside the skill in use, only the revision is dropped.
 */
export function retireSkill(store: Store, name: string, reason: string): Skill {
  const skill = getSkill(store, name);
  if (skill.status === "retired") throw new CarryoverError("REFUSED", `"${name}" is retired already.`);
  const dropsRevision = skill.status === "active" && findSkill(store, name, "pending");
  const retired = dropsRevision
    ? []
    : [
        ...setAside(store, "retired", name, exactText(skill.file), reason),
        ...putInUse(store, name, undefined, skill.shared),
      ];
  change(store, name, "retire", [...retired, ...clearPending(store, name)], reason);
  return getSkill(store, name);
}

/** Records what a test showed. Returns false for a file that is a person's or a library's, which is left alone. */
export function setTrust(store: Store, name: string, trust: Trust, reason?: string): boolean {
  return rewriteMetadata(store, getSkill(store, name), { trust }, "trust", reason);
}

/** Takes back the latest change to a skill that still stands, and returns that change. */
export function undoSkill(store: Store, name: string): Change {
  const last = standingChanges(store, name).at(-1);
  if (!last) throw new CarryoverError("NOT_FOUND", `No change to "${name}" is left to undo.`);
  undoInHistory(store, last);
  linkSkills(store.project);
  return last;
}

/** What approving would change; undefined when nothing waits. */
export function pendingDiff(store: Store, name: string): string | undefined {
  const pending = findSkill(store, name, "pending");
  const current = findSkill(store, name, "active")?.file ?? skillFile(store.project, "tree", name);
  return pending && patchOf(`${name}/SKILL.md`, exactText(current), textToApprove(store, pending));
}
