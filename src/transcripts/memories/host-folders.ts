// Where hosts keep the notes that their agents write. Hooks look here too, so this file loads no reader.
import { basename, join } from "node:path";
import { listFolder, readText, statOf } from "../../project/files.ts";
import { likelyMemoryFolders } from "../claude-folders.ts";
import type { Candidate } from "../format.ts";
import { geminiProjectsFolder, geminiRootOf, hostFolder } from "../homes.ts";

/** By host: the folders that may hold notes on these working trees. They need not exist. */
const FOLDERS: Record<string, (roots: string[]) => Candidate[]> = {
  "claude-code": likelyMemoryFolders,
  codex: () => ["memories", "memories_v2"].map((name) => ({ path: join(hostFolder("CODEX_HOME", ".codex"), name) })),
  gemini: (roots) =>
    listFolder(geminiProjectsFolder()).flatMap((name) => {
      const cwd = geminiRootOf(join(geminiProjectsFolder(), name));
      return cwd && roots.includes(cwd) ? { path: join(geminiProjectsFolder(), name, "memory"), cwd } : [];
    }),
};

/** The files that a host puts in its prompt, or sends its agent to, at every start. */
const INDEXES = ["MEMORY.md", "memory_summary.md", "GEMINI.md"];

export const memoryFoldersOf = (host: string, roots: string[]): Candidate[] => FOLDERS[host]?.(roots) ?? [];

/** What `import` calls a host's memory, and what records from it name as their source. */
export const memoryFormatName = (host: string): string => `${host}-memory`;

/** A folder that we may not read must not cost the agent its brief. `import` names it. */
function unlessUnreadable<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function entriesOf(host: string, roots: string[]): string[] {
  return memoryFoldersOf(host, roots).flatMap(({ path }) => listFolder(path).map((name) => join(path, name)));
}

function stampOf(entry: string): string {
  const stats = statOf(entry);
  return `${entry} ${stats?.size} ${stats?.mtimeMs}`;
}

/** Changes whenever a host writes or deletes a note. Empty where there are none. */
export function hostNotesStamp(roots: string[]): string {
  return Object.keys(FOLDERS)
    .flatMap((host) => unlessUnreadable(() => entriesOf(host, roots).map(stampOf)))
    .join("\n");
}

/** The host's agent knows of a file of its memory that is an index, or that an index points to. */
export function filesKnownTo(host: string, roots: string[]): (file: string) => boolean {
  const mentions = unlessUnreadable(() =>
    entriesOf(host, roots)
      .filter((entry) => INDEXES.includes(basename(entry)))
      .map((index) => `${basename(index)}\n${readText(index)}`),
  );
  return (file) => mentions.some((text) => text.includes(file));
}
