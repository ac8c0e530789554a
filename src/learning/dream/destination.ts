import type { Target, Writes } from "../history.ts";
import type { SavedSkill } from "../operations.ts";
import type { Point } from "../templates/points.ts";
import type { Item } from "./finding.ts";

/** All that a dream knows when it ends. */
export interface Dreamt {
  items: Item[];
  points: Point[];
}

/** Where a dream's memory goes: a repository's store, or a folder of its own. */
export interface Destination extends Target {
  /** Whether what earlier dreams left is still there to build on. */
  isIntact(): boolean;
  /** The files that turn one state into the next. A file that a person has changed is never among them. */
  writes(before: Dreamt, after: Dreamt): Writes;
  saveSkills(before: Dreamt, after: Dreamt): SavedSkill[];
  /** Called once files have changed. */
  refresh(): void;
}
