import { basename, join, resolve } from "node:path";
import { markdownFiles, sectionsOf, statementOf } from "./markdown.ts";
import { type MemoryFormat, type Note, readMemoryFile } from "./memory-format.ts";

const CORE_FILES = /^(?:projectbrief|productcontext|activecontext|systempatterns|techcontext)\.md$/;

function kindOf(headings: string[]): Note["kind"] {
  return headings.some((heading) => /decision/i.test(heading)) ? "decision" : "fact";
}

/** Free-form Markdown that a model wrote. Each section becomes a note. */
export const memoryBank: MemoryFormat = {
  name: "cline-memory-bank",
  title: "a Cline Memory Bank",
  recognises: (names, folder) =>
    names.some((name) => CORE_FILES.test(name)) ||
    (names.includes("progress.md") && basename(resolve(folder)) === "memory-bank"),
  files: (folder) => markdownFiles(folder),
  read: (file) =>
    sectionsOf(readMemoryFile(file)).map((section) => ({
      key: section.headings.join("/"),
      kind: kindOf(section.headings),
      text: statementOf(section),
    })),
  discover: (roots) => roots.slice(0, 1).map((root) => ({ path: join(root, "memory-bank") })),
};
