// Where Claude Code keeps a repository's transcripts and auto-memory.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join } from "node:path";
import { listFolder, readBytes, readText } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { asString, parseObject } from "../project/json.ts";
import { parseSettings } from "../project/jsonc.ts";
import type { Candidate } from "./format.ts";
import { foldersCalled, foldersNamedAfter, hostFolder, isInRoots } from "./homes.ts";

const MOST_NAME_CHARACTERS = 200;
const TRANSCRIPT_HEAD_BYTES = 256 * 1024;

const hostHome = (): string => hostFolder("CLAUDE_CONFIG_DIR", ".claude");

const dashed = (folder: string): string => folder.replace(/[^a-zA-Z0-9]/g, "-");

/** The host's name for a folder, as version 2.1 was seen to make it. A long one is cut, and ends with a hash. */
function claudeName(folder: string): string {
  if (folder.length <= MOST_NAME_CHARACTERS) return dashed(folder);
  const hash = folder.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${dashed(folder).slice(0, MOST_NAME_CHARACTERS)}-${Math.abs(hash).toString(36)}`;
}

/** The folders in which the sessions that are kept there began. */
function foldersInTranscripts(folder: string, most?: number): string[] {
  try {
    const transcripts = listFolder(folder).filter((name) => name.endsWith(".jsonl"));
    return transcripts.slice(0, most).flatMap((name) => {
      const field = /"cwd": ?"(?:[^"\\]|\\.)*"/.exec(
        readBytes(join(folder, name), 0, TRANSCRIPT_HEAD_BYTES).toString(),
      );
      return asString(parseObject(`{${field?.[0]}}`)?.cwd) ?? [];
    });
  } catch {
    // Another project's unreadable folder must not hide ours. The import names those of ours that it cannot read.
    return [];
  }
}

/** The folders that may hold sessions from these roots, by their names or by what a transcript in them says. */
export function findProjectFolders(roots: string[]): string[] {
  const parent = join(hostHome(), "projects");
  const named = foldersNamedAfter(parent, roots);
  const saysSo = (folder: string): boolean => foldersInTranscripts(folder, 1).some((cwd) => isInRoots(cwd, roots));
  return listFolder(parent)
    .map((name) => join(parent, name))
    .filter((folder) => named.includes(folder) || saysSo(folder));
}

/** Whose a project folder is: its transcripts say so, and once they are deleted, only its name does. */
function ownersOf(folder: string, roots: string[]): string[] {
  const name = basename(folder);
  const said = foldersInTranscripts(folder);
  if (said.length > 0) return said;
  const isCalledSo = (root: string): boolean => [root, root.normalize()].map(claudeName).includes(name);
  return [...roots.filter(isCalledSo), ...foldersCalled(name, dashed, roots)];
}

/** The folder that `autoMemoryDirectory` names, in the settings that count most. */
function chosenFolder(root: string): { path: string; file: string } | undefined {
  const own = ["settings.local.json", "settings.json"].map((name) => join(root, ".claude", name));
  for (const file of [...own, join(hostHome(), "settings.json")]) {
    const text = readText(file);
    const named = text?.includes("autoMemoryDirectory") && asString(parseSettings(text, file).autoMemoryDirectory);
    if (!named) continue;
    const path = named.replace(/^~(?=[\\/])/, () => homedir());
    return isAbsolute(path) ? { path, file } : undefined;
  }
  return undefined;
}

/** The host follows a repository's settings only once its user trusts it. A clone could name another project's memory. */
function chosenMemory(root: string): Candidate[] {
  const chosen = chosenFolder(root);
  if (!chosen || !existsSync(join(chosen.path, "MEMORY.md"))) return [];
  const isCommitted = askGit(root, ["ls-files", "--", chosen.file]);
  const isUsedHere = (folder: string): boolean => foldersInTranscripts(folder, 1).some((cwd) => isInRoots(cwd, [root]));
  const isTrusted = !isCommitted || findProjectFolders([root]).some(isUsedHere);
  const doubt = isTrusted ? undefined : "Committed settings name it, and Claude Code has not been run here.";
  return [{ path: chosen.path, doubt }];
}

export function findMemoryFolders(roots: string[]): Candidate[] {
  const usual = findProjectFolders(roots).flatMap((folder): Candidate[] => {
    const path = join(folder, "memory");
    const owners = listFolder(path).length > 0 ? ownersOf(folder, roots) : [];
    const cwd = owners.find((owner) => isInRoots(owner, roots));
    const other = owners.find((owner) => !isInRoots(owner, roots));
    return cwd ? [{ path, cwd, doubt: other && `Claude Code keeps the memory of ${other} there too.` }] : [];
  });
  return [...usual, ...roots.flatMap(chosenMemory)];
}

/** Where the host writes notes now, found without reading a transcript. Another project may share one of them. */
export function likelyMemoryFolders(roots: string[]): Candidate[] {
  const usual = (root: string): string => join(hostHome(), "projects", claudeName(root), "memory");
  return roots.map((root) => ({ path: chosenFolder(root)?.path ?? usual(root) }));
}
