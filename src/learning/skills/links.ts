import { existsSync, lstatSync, mkdirSync, readlinkSync, rmdirSync, symlinkSync, unlinkSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { skillFolders } from "../../hosts/wiring/profiles.ts";
import { listFolder } from "../../project/files.ts";
import { relativeTo } from "../../project/paths.ts";
import { type Project, withoutLinks } from "../../project/project.ts";
import { SKILL_FILE, shelfFolder } from "./folders.ts";
import { isGeneratedSkill } from "./format.ts";

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Runs `visit` on each wired host's own skill folder, with the folder that its links lead to. */
function forHostFolders(project: Project, visit: (folder: string, shared: string) => void): void {
  const shared = withoutLinks(shelfFolder(project, "tree"));
  for (const name of skillFolders(project)) {
    const folder = withoutLinks(join(project.root, name));
    if (folder !== shared && relativeTo(project.root, folder)) visit(folder, shared);
  }
}

function removeLinks(folder: string, shared: string, isUnwanted: (skillFile: string) => boolean): void {
  for (const name of listFolder(folder)) {
    const link = join(folder, name);
    const isToShared = entryAt(link)?.isSymbolicLink() && resolve(folder, readlinkSync(link)) === join(shared, name);
    if (!isToShared || !isUnwanted(join(link, SKILL_FILE))) continue;
    unlinkSync(link);
    if (listFolder(folder).length === 0) rmdirSync(folder);
  }
}

/** Links each learned skill to where the wired hosts look, and clears links to skills that are gone. */
export function linkSkills(project: Project): void {
  forHostFolders(project, (folder, shared) => {
    removeLinks(folder, shared, (file) => !existsSync(file));
    for (const name of listFolder(shared)) {
      if (entryAt(join(folder, name)) || !isGeneratedSkill(join(shared, name, SKILL_FILE))) continue;
      mkdirSync(folder, { recursive: true });
      // The type matters only on Windows, where a junction needs no privilege.
      symlinkSync(relative(folder, join(shared, name)), join(folder, name), "junction");
    }
  });
}

/** Removes the links that `linkSkills` made. It needs the hosts to be wired still. */
export function unlinkSkills(project: Project): void {
  forHostFolders(project, (folder, shared) => removeLinks(folder, shared, isGeneratedSkill));
}
