import { CarryoverError } from "../../project/errors.ts";
import { standingChanges, undoInHistory } from "../history.ts";
import type { DreamChange } from "../operations.ts";
import type { Destination } from "./destination.ts";
import { type Item, isInUse } from "./finding.ts";

/** A dream's subject in the history. No skill can have this name. */
export const DREAM = "(dream)";

/** How the memory in use differs. An item that came and went within one dream is no change. */
export function changesBetween(before: readonly Item[], after: readonly Item[]): DreamChange[] {
  const known = new Set(before.map(({ id }) => id));
  const wasInUse = new Map(before.filter(isInUse).map(({ id, text }) => [id, text]));
  const replaced = new Set(after.filter(isInUse).map((item) => item.supersedes));
  return after.flatMap((item): DreamChange | [] => {
    const { id, type, text, quote, hold, supersedes = "" } = item;
    const about = { id, type, text, quote };
    const was = wasInUse.get(id);
    if (hold) return known.has(id) ? [] : { op: "hold", ...about, reason: `It ${hold}.` };
    if (!isInUse(item)) return was && !replaced.has(id) ? { op: "retire", ...about } : [];
    if (was) return was === text ? [] : { op: "revise", ...about, was };
    return wasInUse.has(supersedes)
      ? { op: "supersede", ...about, was: wasInUse.get(supersedes) }
      : { op: "add", ...about };
  });
}

/** Takes back the latest dream with its skills: all of it, or none if someone has changed a file since. Returns its time. */
export function undoLatestDream(destination: Destination): string {
  const standing = standingChanges(destination);
  const last = standing.findLast(({ subject }) => subject === DREAM);
  if (!last) throw new CarryoverError("NOT_FOUND", "There is no dream to undo.");
  undoInHistory(destination, ...standing.filter(({ id }) => id === last.id || last.includes?.includes(id)));
  destination.refresh();
  return last.at;
}
