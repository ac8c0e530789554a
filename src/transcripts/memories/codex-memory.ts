import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { relativeTo } from "../../project/paths.ts";
import { memoryFoldersOf, memoryFormatName } from "./host-folders.ts";
import { type Section, sectionsOf } from "./markdown.ts";
import { type MemoryFormat, type Note, readMemoryFile } from "./memory-format.ts";

const SUMMARY = "memory_summary.md";

/** The headings under which Codex draws conclusions. The others list sessions and keywords. */
const KINDS: Record<string, Note["kind"]> = {
  "user preferences": "preference",
  "reusable knowledge": "fact",
  "failures and how to do differently": "fact",
};

/** A path ends where its field or its remark does. It may hold spaces. */
const FOLDER = /(?:cwd=|, | and )`?((?:\/|[a-z]:[\\/]).*?)`?(?=;|,|\)| \(| and |$)/gim;
const TASK_MARKS = /\s*\[Task \d+\]/g;

function isAbout(group: Section[], roots: string[]): boolean {
  const fields = group.flatMap(({ text }) => text.match(/cwd=.*/g) ?? []);
  // The first is the group's own. Later ones belong to the sessions that it was drawn from.
  const folders = [...(fields[0]?.split(";")[0] ?? "").matchAll(FOLDER)].map(([, folder = ""]) => folder);
  return folders.some((folder) => roots.some((root) => relativeTo(root, folder) !== undefined));
}

/** Codex rewrites and reorders its lists, so only an item's own words identify it. */
function notesIn({ headings, text }: Section): Note[] {
  const kind = KINDS[headings.at(-1)?.toLowerCase() ?? ""];
  const items = text.split(/^[-*] /m).map((item) => item.replace(TASK_MARKS, "").trim());
  return kind ? items.flatMap((key) => (key ? { key, kind, text: key, personal: kind === "preference" } : [])) : [];
}

/** One handbook for every project, in groups that name their folder, and a summary with the user's general preferences. */
export const codexMemory: MemoryFormat = {
  name: memoryFormatName("codex"),
  title: "Codex's memories",
  host: "codex",
  recognises: (names) => [SUMMARY, "raw_memories.md", "rollout_summaries"].some((name) => names.includes(name)),
  files: (folder) => ["MEMORY.md", SUMMARY].map((name) => join(folder, name)).filter((file) => existsSync(file)),

  read(file, roots) {
    const text = readMemoryFile(file);
    if (basename(file) === SUMMARY) return sectionsOf(text).flatMap(notesIn);
    const groups = text.split(/^(?=# Task Group)/m).map(sectionsOf);
    return groups.filter((group) => isAbout(group, roots)).flatMap((group) => group.flatMap(notesIn));
  },

  discover: (roots) => memoryFoldersOf("codex", roots),
};
