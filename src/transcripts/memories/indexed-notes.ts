// Claude Code and Gemini CLI keep a folder of notes for each project, with MEMORY.md as its index.
import { basename, dirname } from "node:path";
import { parseDocument } from "yaml";
import { listFolder } from "../../project/files.ts";
import { asObject, asString, type JsonObject } from "../../project/json.ts";
import { withValuesQuoted } from "../../text/front-matter.ts";
import { findMemoryFolders } from "../claude-folders.ts";
import { geminiRootOf } from "../homes.ts";
import { memoryFoldersOf, memoryFormatName } from "./host-folders.ts";
import { markdownFiles, sectionsOf, statementOf } from "./markdown.ts";
import { type MemoryFormat, type Note, readMemoryFile } from "./memory-format.ts";

/** A line of the index that only points at another of the folder's files. */
const POINTER = /^[ \t]{0,8}[-*] \[[^\]\n]{1,200}\]\((?![a-z]+:)[^)\n]{1,200}\.md\).*$/gim;

function splitFrontMatter(text: string): { header?: JsonObject; body: string } {
  const match = /^---[ \t]*\n([\s\S]{0,8000}?)\n---[ \t]*(?:\n|$)/.exec(text.trimStart());
  if (!match) return { body: text };
  // A model wrote it, so the keys that do parse are used.
  const fields = withValuesQuoted(match[1] ?? "")
    .split(/\n(?=\S)/)
    .map((field) => parseDocument(field, { schema: "failsafe" }));
  const header = Object.assign(
    {},
    ...fields.flatMap((field) => (field.errors.length > 0 ? [] : asObject(field.toJS()))),
  );
  return { header, body: text.trimStart().slice(match[0].length) };
}

/** One memory to a file, with a `type` in its front matter; or free-form notes. */
function read(file: string): Note[] {
  const { header, body } = splitFrontMatter(readMemoryFile(file));
  const type = asString(header?.type ?? asObject(header?.metadata).type)?.toLowerCase();
  const personal = type === "user" || type === "feedback";
  const kind: Note["kind"] = personal ? "preference" : "fact";
  const text = body.trim() || asString(header?.description);
  if (type && text) return [{ key: "", kind, text, personal }];
  const isIndex = basename(file).toLowerCase() === "memory.md";
  return sectionsOf(isIndex ? body.replace(POINTER, "") : body).map((section) => ({
    key: section.headings.join("/"),
    kind,
    text: statementOf(section),
  }));
}

export const claudeMemory: MemoryFormat = {
  name: memoryFormatName("claude-code"),
  title: "Claude Code's auto-memory",
  host: "claude-code",
  recognises: (names, folder) =>
    names.includes("memory.md") && listFolder(folder).every((name) => !/\.jsonl?$|^\.git$/.test(name)),
  files: (folder) => markdownFiles(folder, 1),
  read,
  discover: findMemoryFolders,
};

export const geminiMemory: MemoryFormat = {
  name: memoryFormatName("gemini"),
  title: "Gemini CLI's project memory",
  host: "gemini",
  recognises: (_names, folder) => basename(folder) === "memory" && geminiRootOf(dirname(folder)) !== undefined,
  // Its subfolders hold drafts that the user has not accepted.
  files: (folder) => markdownFiles(folder, 0),
  // It is where Gemini CLI puts what must not be committed.
  read: (file) => read(file).map((note) => ({ ...note, personal: true })),
  discover: (roots) => memoryFoldersOf("gemini", roots),
};
