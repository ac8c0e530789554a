import { homedir } from "node:os";
import { join } from "node:path";
import { listFolder } from "../project/files.ts";

/** A host's folder: the one that its variable names, or its usual place in the home folder. */
export function hostFolder(variable: string, ...usual: string[]): string {
  return process.env[variable] || join(homedir(), ...usual);
}

function lettersOf(text: string): string {
  return text
    .replace(/[^a-z0-9]+/gi, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase();
}

/** Whether a host's name for a project folder may stand for this root or, unless `exactly`, for a folder in it. */
export function namesRoot(name: string, root: string, { exactly = false } = {}): boolean {
  // Long names are cut short, and end in a hash.
  return exactly ? lettersOf(name) === lettersOf(root) : lettersOf(name).startsWith(lettersOf(root).slice(0, 150));
}

/**
 * The subfolders that are named after one of the roots or a folder in it. Such a name cannot be decoded, since
 * `/` and `-` are written alike, so what is found there must still be checked.
 */
export function foldersNamedAfter(parent: string, roots: string[]): string[] {
  return listFolder(parent)
    .filter((name) => roots.some((root) => namesRoot(name, root)))
    .map((name) => join(parent, name));
}
