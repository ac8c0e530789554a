import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { appliesHere } from "../../memory/applies.ts";
import type { Digester, Store } from "../../memory/store.ts";
import { CarryoverError, messageOf } from "../../project/errors.ts";
import { listFolder, readText } from "../../project/files.ts";
import { wasDeleted } from "./deleted.ts";
import { activeSkillFolders, REASON_FILE, type Shelf, SKILL_FILE, type SkillFolder, shelfFolder } from "./folders.ts";
import { MAX_SKILL_BYTES, parseSkill } from "./format.ts";
import { isBorrowed, type ParsedSkill, type Skill } from "./skill.ts";

/** Read from one folder. Hosts give all skills together 1 to 2% of the window, which this is well beyond. */
const MOST_SKILLS = 500;

/** Keeps parsed skills, so that a hook need not load a YAML parser. The files fill it, not the journals. */
export const skillCache: Digester = {
  schema: "create table skill_files(file text primary key, stamp text, json text) without rowid",
  digest() {},
};

const DELETED = "Its file was deleted from the working tree.";

type Reading = ParsedSkill | { problem: string };

function parseFile(file: string, name: string, size: number): Reading {
  if (size > MAX_SKILL_BYTES) return { problem: `It is larger than ${MAX_SKILL_BYTES / 1024} KB. Shorten it.` };
  try {
    return parseSkill(readText(file, { strict: true }) ?? "", name);
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function readFolder({ db }: Store, folder: string): { file: string; reading: Reading }[] {
  const names = listFolder(folder).sort().slice(0, MOST_SKILLS);
  return names.flatMap((name) => {
    const file = join(folder, name, SKILL_FILE);
    const stats = existsSync(file) ? statSync(file) : undefined;
    if (!stats?.isFile()) return [];
    const stamp = `${stats.ino}:${stats.ctimeMs}:${stats.size}`;
    const cached = db.get<{ json: string }>("select json from skill_files where file = ? and stamp = ?", file, stamp);
    const reading: Reading = cached ? JSON.parse(cached.json) : parseFile(file, name, stats.size);
    if (!cached) db.run("insert or replace into skill_files values (?, ?, ?)", file, stamp, JSON.stringify(reading));
    return { file, reading };
  });
}

function skillsIn(store: Store, { shelf, folder }: SkillFolder, learnedHere: string[] = []): Skill[] {
  const status = shelf === "pending" || shelf === "retired" ? shelf : "active";
  return readFolder(store, folder).flatMap(({ file, reading }): Skill | [] => {
    if ("problem" in reading) return [];
    const isTeams = shelf === "tree" && !learnedHere.includes(reading.name);
    const isDeleted = shelf === "local" && wasDeleted(store, reading.name);
    return {
      ...reading,
      file,
      status: isDeleted ? "retired" : status,
      reason: isDeleted
        ? DELETED
        : status === "active"
          ? undefined
          : readText(join(dirname(file), REASON_FILE))?.trim(),
      shared: shelf === "tree",
      origin: shelf.startsWith("library:") ? (shelf as `library:${string}`) : isTeams ? "team" : "here",
    };
  });
}

function shelved(store: Store, shelf: Shelf): Skill[] {
  return skillsIn(store, { shelf, folder: shelfFolder(store.project, shelf) });
}

/** The skills in use, each name once. What was retired here stays out, even where another branch still has it. */
export function activeSkills(store: Store): Skill[] {
  const learnedHere = listFolder(shelfFolder(store.project, "local"));
  const seen = new Set(listFolder(shelfFolder(store.project, "retired")));
  return activeSkillFolders(store)
    .flatMap((folder) => skillsIn(store, folder, learnedHere))
    .filter(({ status }) => status === "active")
    .filter((skill) => !isBorrowed(skill) || appliesHere(store.project, skill.applies ?? {}))
    .filter(({ name }) => !seen.has(name) && seen.add(name));
}

/** Every skill: active, then pending, then retired. */
export function listSkills(store: Store): Skill[] {
  const deleted = shelved(store, "local").filter(({ status }) => status === "retired");
  return [...activeSkills(store), ...shelved(store, "pending"), ...shelved(store, "retired"), ...deleted];
}

export function findSkill(store: Store, name: string, status?: Skill["status"]): Skill | undefined {
  return listSkills(store).find((skill) => skill.name === name && (!status || skill.status === status));
}

/** The skill of this name: the active one, where there is also a pending revision. */
export function getSkill(store: Store, name: string): Skill {
  const skill = findSkill(store, name);
  if (skill) return skill;
  const broken = brokenSkills(store).find(({ file }) => file.endsWith(join(name, SKILL_FILE)));
  if (broken) throw new CarryoverError("INVALID_FILE", `${broken.file}: ${broken.problem}`);
  throw new CarryoverError("NOT_FOUND", `No skill is named "${name}". List them with: carryover skills list`);
}

/** Files that could not be read as skills. */
export function brokenSkills(store: Store): { file: string; problem: string }[] {
  return activeSkillFolders(store)
    .flatMap(({ folder }) => readFolder(store, folder))
    .flatMap(({ file, reading }) => ("problem" in reading ? { file, problem: reading.problem } : []));
}
