/** More than a journal keeps of a diff, so that a large file is never split into lines for nothing. */
const MOST_CHARACTERS = 20_000;

function linesOf(text: string): string[] {
  const lines = text.slice(0, MOST_CHARACTERS).split(/\r?\n/);
  // The last is empty, or was cut, and half of a secret would no longer match its pattern.
  return text.length > MOST_CHARACTERS || lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** The lines that a replacement removes and adds, without those that only give it context. */
export function diffOf(before: string, after: string): string {
  const old = linesOf(before);
  const current = linesOf(after);
  const signed = (lines: string[], others: string[], sign: string): string => {
    const shared = new Set(others);
    const own = lines.filter((line) => !shared.has(line));
    return own.length > 0 ? `${sign}${own.join(`\n${sign}`)}\n` : "";
  };
  return (signed(old, current, "-") + signed(current, old, "+")).slice(0, -1);
}

/** The changed lines of a unified diff or a patch. */
export function changedLines(patch: string): string {
  return linesOf(patch)
    .filter((line) => /^[+-]/.test(line) && !/^(?:\+\+\+|---) /.test(line))
    .join("\n");
}

/** The files that an `apply_patch` text adds, updates, deletes or moves to. */
export function patchPaths(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm);
  return [...new Set([...headers].map(([, path = ""]) => path.trim()))];
}
