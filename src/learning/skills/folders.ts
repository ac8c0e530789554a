import { dirname, join } from "node:path";
import type { Store } from "../../memory/store.ts";
import type { Project } from "../../project/project.ts";

export const SKILL_FILE = "SKILL.md";

/** Lies beside a pending or retired skill, and says why it is so. */
export const REASON_FILE = "reason.txt";

/** `tree` travels with git. `local` is this clone's copy of what it learned, and the only home of what is personal. */
export type Shelf = "tree" | "local" | "pending" | "retired";

export interface SkillFolder {
  shelf: Shelf | `library:${string}`;
  folder: string;
}

export function shelfFolder(project: Project, shelf: Shelf): string {
  return shelf === "tree" ? join(project.root, ".agents", "skills") : join(project.localDir, "skills", shelf);
}

export function skillFile(project: Project, shelf: Shelf, name: string, file: string = SKILL_FILE): string {
  return join(shelfFolder(project, shelf), name, file);
}

/** Every folder of skills in use, the most authoritative first. A library keeps its skills beside its records. */
export function activeSkillFolders({ project, places }: Store): SkillFolder[] {
  return [
    ...(["tree", "local"] as const).map((shelf) => ({ shelf, folder: shelfFolder(project, shelf) })),
    ...places
      .filter((place) => place.role === "library")
      .map((place) => ({ shelf: place.name as `library:${string}`, folder: join(dirname(place.folder), "skills") })),
  ];
}
