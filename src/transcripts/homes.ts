import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { listFolder, readText } from "../project/files.ts";
import { relativeTo } from "../project/paths.ts";

/** Hosts cut a long name short, and end it with a hash. */
const KEPT_LETTERS = 150;

/** A host's folder: the one that its variable names, or its usual place in the home folder. */
export function hostFolder(variable: string, ...usual: string[]): string {
  return process.env[variable] || join(homedir(), ...usual);
}

export const geminiProjectsFolder = (): string => join(hostFolder("GEMINI_CLI_HOME"), ".gemini", "tmp");

/** The project that one of Gemini CLI's folders is for. */
export const geminiRootOf = (folder: string): string | undefined => readText(join(folder, ".project_root"))?.trim();

function lettersOf(text: string): string {
  return text
    .replace(/[^a-z0-9]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
}

function subfoldersOf(folder: string, roots: string[]): string[] {
  const towardsRoots = roots.flatMap((root) => relativeTo(folder, root)?.split("/")[0]?.replace(/^\.$/, "") || []);
  let listed: string[] = [];
  try {
    listed = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  } catch {
    // A folder above the roots may be closed to this user.
  }
  return [...new Set([...towardsRoots, ...listed])].map((name) => join(folder, name));
}

/**
 * Every folder on this disk to which a host gives that name, the outermost first; none unless one could lie in the
 * roots. A host's names drop characters, so `商店` and `银行`, or `shop-api` and `shop/api`, get the same.
 */
export function foldersCalled(name: string, nameOf: (folder: string) => string, roots: string[]): string[] {
  // Only a drive's letter is written in either case.
  const upper = (text: string): string => text.replace(/^[a-z](?=-)/, (drive) => drive.toUpperCase());
  const leadsThere = (folder: string): boolean => upper(name).startsWith(upper(nameOf(folder)));
  const found = [...new Set(roots.filter(leadsThere).map((root) => parse(root).root))];
  for (const folder of found) found.push(...subfoldersOf(folder, roots).filter(leadsThere));
  return found.filter((folder) => upper(nameOf(folder)) === upper(name));
}

export function isInRoots(folder: string, roots: string[]): boolean {
  return roots.some((root) => relativeTo(root, folder) !== undefined);
}

/**
 * The subfolders that are named after one of the roots or a folder in it. Such a name cannot be decoded, since
 * `/` and `-` are written alike, so what is found there must still be checked.
 */
export function foldersNamedAfter(parent: string, roots: string[]): string[] {
  // On macOS a host may compose the accents of a path.
  const openings = roots
    .flatMap((root) => [root, root.normalize()])
    .map((root) => lettersOf(root).slice(0, KEPT_LETTERS));
  return listFolder(parent)
    .filter((name) => openings.some((opening) => lettersOf(name).startsWith(opening)))
    .map((name) => join(parent, name));
}
