// A memory folder that stands alone: UTF-8 text, no links, no hidden files. It is drawn from a store of its own.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { StoredRecord } from "../../memory/record.ts";
import type { Store } from "../../memory/store.ts";
import { exactText, putFile } from "../../memory/undo.ts";
import { dayOf } from "../../project/dates.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { type Project, withoutLinks } from "../../project/project.ts";
import { count, fingerprint, oneLine } from "../../project/text.ts";
import { userDataFolder } from "../../project/user-folders.ts";
import { visibleText } from "../../safety/hazards.ts";
import { lastSaidAt } from "../../statements/reconcile.ts";
import { standingChanges } from "../history.ts";
import type { MemoryType, SavedSkill } from "../operations.ts";
import { SKILL_FILE } from "../skills/folders.ts";
import { formatSkill } from "../skills/format.ts";
import type { SkillDraft } from "../skills/skill.ts";
import type { Point } from "../templates/points.ts";
import { byTopic, isHarmless, templateSkill } from "../templates/skills.ts";
import { DREAM, memoryTypeOf } from "./review.ts";

export const INDEX = "MEMORY.md";
const OPENING = "# Memory\n\nWritten by `carryover dream` from earlier sessions.";

const TITLES: [MemoryType, string][] = [
  ["task", "What the work requires"],
  ["user", "What the user wants"],
  ["environment", "How the tools and the workspace behave"],
];

/** The index is always loaded, so it is short. The other limits keep the folder well under 8 MiB. */
const MAX = { inIndex: 25, inFile: 1_500, skills: 100, quoteCharacters: 300 };

function refuse(file: string): never {
  throw new CarryoverError(
    "REFUSED",
    `${file} is not as the last dream left it. Move it away, or choose another folder.`,
  );
}

/** The folder as a project, whose local store lies in the user's data folder. */
export function folderProject(out: string): Project {
  const root = withoutLinks(resolve(out));
  if (existsSync(root) && !statSync(root).isDirectory()) {
    throw new CarryoverError("USAGE", `${out} is a file. Give --out a folder.`);
  }
  if (readText(join(root, INDEX))?.startsWith(OPENING) === false) refuse(join(root, INDEX));
  const localDir = join(userDataFolder(), "dreams", fingerprint(root));
  return { root, worktree: "", localDir, writableDir: localDir };
}

const sessionCount = ({ quotes = [] }: StoredRecord): number => new Set(quotes.map(({ session }) => session)).size || 1;

function detailOf(record: StoredRecord): string {
  const { id, text, basis, quotes, source } = record;
  const said = quotes?.at(-1);
  const { session, step } = said ?? source ?? {};
  const how = basis === "user" ? "Said by the user" : basis === "claimed" ? "Found by the agent" : "Seen";
  return [
    `- ${text}`,
    ...(said && said.text !== text ? [`  - In the user's words: "${oneLine(said.text, MAX.quoteCharacters)}"`] : []),
    `  - ${how} in ${count(sessionCount(record), "session")}, last on ${dayOf(lastSaidAt(record))} (${session}, step ${step}; id ${id})`,
  ].join("\n");
}

const skillPath = (name: string): string => `skills/${name}/${SKILL_FILE}`;

function filesOf(
  records: readonly StoredRecord[],
  points: readonly Point[],
  skills: SkillDraft[],
): Map<string, string> {
  const files = new Map(skills.map((skill) => [skillPath(skill.name), formatSkill(skill)]));
  const index = [`${OPENING} It is a record of what happened there; the task at hand comes first.`];
  for (const [type, title] of TITLES) {
    const items = records
      .filter((record) => memoryTypeOf(record) === type && !record.suggested)
      .sort((a, b) => sessionCount(b) - sessionCount(a) || lastSaidAt(b).localeCompare(lastSaidAt(a)))
      .slice(0, MAX.inFile);
    const traps = type === "environment" ? points.filter(({ isOver }) => !isOver) : [];
    const lines = [...items, ...traps].slice(0, MAX.inIndex).map(({ text }) => `- ${text}`);
    if (lines.length > 0) index.push(`## ${title}`, lines.join("\n"));
    if (items.length === 0) continue;
    index.push(`[${type}.md](${type}.md) has ${count(items.length, "item")} with quotations and sources.`);
    files.set(`${type}.md`, visibleText(`# ${title}\n\n${items.map(detailOf).join("\n")}\n`));
  }
  const links = skills.map(({ name, description }) => `- [${name}](${skillPath(name)}): ${description}`);
  if (links.length > 0) index.push("## Skills", links.join("\n"));
  if (index.length === 1) index.push("Those sessions held nothing worth keeping.");
  return files.set(INDEX, visibleText(`${index.join("\n\n")}\n`));
}

/** The folder's files as the dreams so far have left them. */
export function filesLeft(store: Pick<Store, "project" | "now">): Map<string, string | undefined> {
  const written = standingChanges(store, DREAM).flatMap(({ files }) => files.filter(({ base }) => base === "root"));
  return new Map(written.map(({ path, after }) => [path, after]));
}

/** Writes all of the folder, or nothing if that would overwrite a person's edit. Returns its skills. */
export function writeFolder(store: Store, records: readonly StoredRecord[], points: readonly Point[]): SavedSkill[] {
  const { project } = store;
  const harmless = points.filter(isHarmless);
  const topics = [...byTopic(harmless)].slice(0, MAX.skills);
  const skills = topics.flatMap(([occasion, ofTopic]) => templateSkill(occasion, ofTopic) ?? []);
  const [old, next] = [filesLeft(store), filesOf(records, harmless, skills)];
  const paths = [...new Set([...old.keys(), ...next.keys()])].filter((path) => {
    const isUntouched = [undefined, old.get(path), next.get(path)].includes(exactText(join(project.root, path)));
    return isUntouched || (old.get(path) !== next.get(path) && refuse(join(project.root, path)));
  });
  for (const path of paths) putFile(project, join(project.root, path), next.get(path));
  return skills.map(({ name }) => {
    const [before, after] = [old.get(skillPath(name)), next.get(skillPath(name))];
    const outcome = before === after ? "unchanged" : before ? "revised" : "added";
    return { name, file: join(project.root, skillPath(name)), outcome };
  });
}
