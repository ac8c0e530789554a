import { existsSync, lstatSync, mkdirSync, readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { hostSkillFolders } from "../../hosts/skill-folders.ts";
import type { Store } from "../../memory/store.ts";
import { listFolder } from "../../project/files.ts";
import { withoutLinks } from "../../project/project.ts";
import { activeSkills } from "./catalog.ts";
import { SKILL_FILE, shelfFolder } from "./folders.ts";

/** Links each learned skill into the folder of every wired host that has its own, and clears links to what is gone. */
export function linkSkills(store: Store): void {
  const shared = withoutLinks(shelfFolder(store.project, "tree"));
  const learned = activeSkills(store).filter((skill) => skill.shared && skill.authorship !== "hand-written");
  for (const folder of hostSkillFolders(store.project).map(withoutLinks)) {
    if (folder === shared) continue;
    const entry = (name: string) => lstatSync(join(folder, name), { throwIfNoEntry: false });
    for (const name of listFolder(folder)) {
      const link = join(folder, name);
      const isOurs = entry(name)?.isSymbolicLink() && resolve(folder, readlinkSync(link)) === join(shared, name);
      if (isOurs && !existsSync(join(link, SKILL_FILE))) unlinkSync(link);
    }
    for (const { name } of learned.filter((skill) => !entry(skill.name))) {
      mkdirSync(folder, { recursive: true });
      // The type matters only on Windows, where a junction needs no privilege.
      symlinkSync(relative(folder, join(shared, name)), join(folder, name), "junction");
    }
  }
}
