import { diffArrays } from "diff";

interface Edits {
  removed: Set<number>;
  /** The lines that were added, by the index of the base's line that they stand before or replace. */
  added: Map<number, string[]>;
}

function editsOf(base: string[], changed: string[]): Edits {
  const edits: Edits = { removed: new Set(), added: new Map() };
  let [next, start] = [0, 0];
  for (const { added, removed, value } of diffArrays(base, changed)) {
    if (added) edits.added.set(start, value);
    else if (removed) for (const _ of value) edits.removed.add(next++);
    else start = next += value.length;
  }
  return edits;
}

/** Both sides' changes to the lines of a base. Where both rewrote a line, only `ours` is kept. */
export function mergeLines(base: string[], ours: string[], theirs: string[]): string[] {
  const [our, their] = [editsOf(base, ours), editsOf(base, theirs)];
  return [...base, undefined].flatMap((line, index) => {
    const offered = (their.added.get(index) ?? []).filter((added, nth) => {
      const replacesOurs = their.removed.has(index + nth) && our.removed.has(index + nth);
      return !replacesOurs && !(added.trim() && ours.includes(added));
    });
    const kept = line === undefined || our.removed.has(index) || their.removed.has(index) ? [] : [line];
    return [...(our.added.get(index) ?? []), ...offered, ...kept];
  });
}
