import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { exactText } from "../../memory/undo.ts";
import { dayOf } from "../../project/dates.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { withoutLinks } from "../../project/project.ts";
import { count, fingerprint, oneLine } from "../../project/text.ts";
import { userDataFolder } from "../../project/user-folders.ts";
import type { Writes } from "../history.ts";
import { SKILL_FILE } from "../skills/folders.ts";
import { formatSkill } from "../skills/format.ts";
import { visibleText } from "../skills/hazards.ts";
import type { SkillDraft } from "../skills/skill.ts";
import { byTopic, isHarmless, templateSkill } from "../templates/skills.ts";
import type { Destination, Dreamt } from "./destination.ts";
import { type Item, isInUse, MEMORY_TYPES, type MemoryType } from "./finding.ts";

const INDEX = "MEMORY.md";
const OPENING = "# Memory\n\nWritten by `carryover dream` from earlier sessions.";

const TITLES: Record<MemoryType, string> = {
  task: "What the work requires",
  user: "What the user wants",
  environment: "How the tools and the workspace behave",
};

/** The index is always loaded, so it is short. The other limits keep the folder well under 8 MiB. */
const MOST = { inIndex: 25, inFile: 1_500, skills: 100 };

function skillsOf({ points }: Dreamt): SkillDraft[] {
  const topics = [...byTopic(points.filter(isHarmless))].slice(0, MOST.skills);
  return topics.flatMap(([occasion, ofTopic]) => templateSkill(occasion, ofTopic) ?? []);
}

function detailOf({ id, text, quote, goal, origin, inferred, session, sessions, step, at }: Item): string {
  const seen = `${count(sessions.length, "session")}, last on ${dayOf(at)}`;
  return [
    `- ${text}`,
    ...(inferred ? [`  - Inferred from ${origin === "user" ? "the user's words" : "the run"}: "${quote}"`] : []),
    ...(goal ? [`  - While working on: ${oneLine(goal, 120)}`] : []),
    `  - ${inferred ? "Seen" : "Said by the user"} in ${seen} (${session}, step ${step}; id ${id})`,
  ].join("\n");
}

function filesOf(folder: string, dreamt: Dreamt): Map<string, string> {
  const files = new Map<string, string>();
  const index = [`${OPENING} It is a record of what happened there; the task at hand comes first.`];
  for (const type of MEMORY_TYPES) {
    const items = dreamt.items
      .filter((item) => item.type === type && isInUse(item))
      .sort((a, b) => b.sessions.length - a.sessions.length || b.at.localeCompare(a.at))
      .slice(0, MOST.inFile);
    const points = type === "environment" ? dreamt.points.filter((point) => isHarmless(point) && !point.isOver) : [];
    const lines = [...items, ...points].slice(0, MOST.inIndex).map(({ text }) => `- ${text}`);
    if (lines.length > 0) index.push(`## ${TITLES[type]}`, lines.join("\n"));
    if (items.length === 0) continue;
    index.push(`[${type}.md](${type}.md) has ${count(items.length, "item")} with quotations and sources.`);
    files.set(join(folder, `${type}.md`), `# ${TITLES[type]}\n\n${items.map(detailOf).join("\n")}\n`);
  }
  const skills = skillsOf(dreamt);
  for (const skill of skills) files.set(join(folder, "skills", skill.name, SKILL_FILE), formatSkill(skill));
  if (skills.length > 0) {
    index.push(
      "## Skills",
      skills.map(({ name, description }) => `- [${name}](skills/${name}/${SKILL_FILE}): ${description}`).join("\n"),
    );
  }
  if (index.length === 1) index.push("Those sessions held nothing worth keeping.");
  return files.set(join(folder, INDEX), visibleText(`${index.join("\n\n")}\n`));
}

/** A memory folder that stands alone: UTF-8 text, no links, no hidden files. Its cache lies in the user's data folder. */
export function folderDestination(out: string): Destination {
  const folder = withoutLinks(resolve(out));
  const index = join(folder, INDEX);
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new CarryoverError("USAGE", `${out} is a file. Give --out a folder.`);
  }
  const refuse = (file: string): never => {
    throw new CarryoverError(
      "REFUSED",
      `${file} is not as the last dream left it. Move it away, or choose another folder.`,
    );
  };
  if (readText(index)?.startsWith(OPENING) === false) refuse(index);
  const localDir = join(userDataFolder(), "dreams", fingerprint(folder));
  return {
    project: { root: folder, worktree: "", localDir, writableDir: localDir },
    now: () => new Date(),
    isIntact: () => existsSync(index),
    writes(before, after) {
      const [old, next] = [filesOf(folder, before), filesOf(folder, after)];
      return [...new Set([...old.keys(), ...next.keys()])].flatMap((file): Writes => {
        const isUntouched = [undefined, old.get(file), next.get(file)].includes(exactText(file));
        if (isUntouched) return [[file, next.get(file)]];
        return old.get(file) === next.get(file) ? [] : refuse(file);
      });
    },
    saveSkills(before, after) {
      const old = skillsOf(before);
      return skillsOf(after).map(({ name, body }) => {
        const earlier = old.find((skill) => skill.name === name);
        const outcome = earlier?.body === body ? "unchanged" : earlier ? "revised" : "added";
        return { name, file: join(folder, "skills", name, SKILL_FILE), outcome };
      });
    },
    refresh() {},
  };
}
