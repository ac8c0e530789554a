import { homedir } from "node:os";
import { join } from "node:path";
import { listFolder } from "../project/files.ts";

/** Hosts cut a long name short, and end it with a hash. */
const KEPT_LETTERS = 150;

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

/** The folder, a root or one inside it, that a host's name for a project stands for. It must still exist. */
export function folderNamed(name: string, folders: string[]): string | undefined {
  const letters = lettersOf(name);
  const exact = folders.find((folder) => lettersOf(folder) === letters);
  const inner = folders
    .filter((folder) => letters.startsWith(`${lettersOf(folder)}-`))
    .flatMap((folder) => listFolder(folder).flatMap((entry) => (lettersOf(entry) ? join(folder, entry) : [])));
  return exact ?? (inner.length > 0 ? folderNamed(name, inner) : undefined);
}

/**
 * The subfolders that are named after one of the roots or a folder in it. Such a name cannot be decoded, since
 * `/` and `-` are written alike, so what is found there must still be checked.
 */
export function foldersNamedAfter(parent: string, roots: string[]): string[] {
  return listFolder(parent)
    .filter((name) => roots.some((root) => lettersOf(name).startsWith(lettersOf(root).slice(0, KEPT_LETTERS))))
    .map((name) => join(parent, name));
}
