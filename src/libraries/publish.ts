import { existsSync } from "node:fs";
import { join } from "node:path";
import { findSkill } from "../learning/skills/catalog.ts";
import { formatSkill } from "../learning/skills/format.ts";
import { TOOLCHAIN_FILES } from "../memory/applies.ts";
import { libraryFolder } from "../memory/libraries.ts";
import { formatRecord } from "../memory/record-format.ts";
import { getRecord } from "../memory/records.ts";
import { fileNameOf, publishable } from "../memory/save.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { readText, writeText } from "../project/files.ts";
import { askGit, git } from "../project/git.ts";
import { mapStrings } from "../project/json.ts";
import { count, fingerprint } from "../project/text.ts";
import { addWorktree } from "./clone.ts";
import { findLibrary } from "./subscriptions.ts";

export interface PublishOptions {
  /** Record ids and skill names. */
  entries: string[];
  /** The library's name, when there is more than one. */
  to?: string;
  /** Limit the entries to projects that use this toolchain. */
  toolchain?: string;
  push?: boolean;
}

export interface Published {
  branch: string;
  /** Where the branch is checked out, for review. */
  folder: string;
  files: string[];
  pushed: boolean;
}

/** An entry's file in a library, without what only has meaning in this project: its sessions, commits and hashes. */
function libraryFile(store: Store, entry: string, toolchain: string | undefined): [file: string, text: string] {
  const clean = (text: string): string => publishable(store.project, text);
  const skill = findSkill(store, entry, "active");
  if (skill) {
    const applies = toolchain ? { ...skill.applies, toolchain } : skill.applies;
    const isOurs = skill.authorship === "learned" || toolchain !== undefined;
    const text = isOurs
      ? formatSkill(mapStrings({ ...skill, applies, sessions: [], commit: undefined }, clean))
      : clean(readText(skill.file) ?? "");
    return [`skills/${skill.name}/SKILL.md`, text];
  }
  const record = getRecord(store, entry);
  if (record.kind === "task" || record.kind === "handoff") {
    throw new CarryoverError("REFUSED", `${record.id} is a ${record.kind}, which means nothing in another project.`);
  }
  const applies = toolchain ? { ...record.applies, toolchain } : record.applies;
  const paths = record.paths.map(({ path }) => ({ path }));
  const portable = mapStrings({ ...record, applies, paths, source: undefined, pinned: false }, clean);
  return [`memory/${fileNameOf(portable)}`, formatRecord(portable)];
}

/** With a misspelt toolchain, an entry would silently apply nowhere. */
function checkToolchain({ project }: Store, toolchain: string): void {
  const names = Object.keys(TOOLCHAIN_FILES);
  if (names.includes(toolchain.toLowerCase()) || existsSync(join(project.root, toolchain))) return;
  throw new CarryoverError(
    "USAGE",
    `The toolchain "${toolchain}" is no file of this project, nor one of: ${names.join(", ")}.`,
  );
}

/** Many people set their name for each repository, and our clone is not one of those. */
function copyIdentity({ project }: Store, folder: string): void {
  for (const key of ["user.name", "user.email"]) {
    const value = askGit(project.root, ["config", key])?.trim();
    if (value) git(folder, ["config", key, value]);
  }
}

/** Commits entries to a branch of our own clone of a library. It works offline, and pushes only when asked. */
export function publish(store: Store, { entries, to, toolchain, push = false }: PublishOptions): Published {
  const { url, commit } = findLibrary(store.project, to);
  if (toolchain) checkToolchain(store, toolchain);
  const files = entries.map((entry) => libraryFile(store, entry, toolchain));
  // The same entries give the same branch, so that it can be reviewed first and pushed by a second call.
  const id = fingerprint(JSON.stringify([commit, files])).slice(0, 8);
  const [branch, folder] = [`carryover/${id}`, join(libraryFolder(url), `publish-${id}`)];
  const tip = askGit(folder, ["rev-parse", "HEAD"])?.trim();
  if (!tip || tip === commit) {
    if (!tip) addWorktree(url, folder, commit, branch);
    for (const [file, text] of files) writeText(join(folder, file), text);
    git(folder, ["add", "--all"]);
    if (git(folder, ["status", "--porcelain"]) === "")
      throw new CarryoverError("REFUSED", "The library already has these entries.");
    copyIdentity(store, folder);
    git(folder, [
      "commit",
      "--quiet",
      "--message",
      `Add ${count(files.length, "entry", "entries")}\n\n${files.map(([file]) => file).join("\n")}`,
    ]);
  }
  if (push) git(folder, ["push", "--quiet", "origin", branch]);
  return { branch, folder, files: files.map(([file]) => file), pushed: push };
}
