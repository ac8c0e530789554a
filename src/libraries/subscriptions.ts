import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { redact } from "../journal/redact.ts";
import { acceptedLibraries, checkoutFolder, type Library, saveAcceptedLibraries } from "../memory/libraries.ts";
import type { Store } from "../memory/store.ts";
import { type Config, configFile, readConfig } from "../project/config.ts";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { readText, writeText } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import { fingerprint, slugify } from "../project/text.ts";
import { checkOut, fetchLatest } from "./clone.ts";
import { changesBetween, type EntryChange, readEntries } from "./entries.ts";

/** What a library would bring, and the commit that brings it. */
export interface LibraryUpdate extends Library {
  changes: EntryChange[];
}

export interface SyncPlan {
  updates: LibraryUpdate[];
  /** Libraries that stay at their last good commit, and why. */
  failures: { name: string; message: string }[];
}

/** Keeps the committed list in step, so that teammates are offered the same library at the same commit. */
function noteInConfig(project: Project, url: string, commit: string | undefined): void {
  const text = readText(configFile(project));
  const listed = readConfig(project).libraries;
  const index = listed.findIndex((library) => library.url === url);
  // A folder on this machine means nothing to a teammate, and its path would name the user.
  const isWorthListing = commit !== undefined && !isAbsolute(url) && !url.startsWith("file:");
  if (text === undefined || (index < 0 && !isWorthListing)) return;
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 } };
  const edits = modify(text, ["libraries", index], commit && { url, commit }, options);
  writeText(configFile(project), applyEdits(text, edits));
}

export function findLibrary(project: Project, nameOrUrl: string | undefined): Library {
  const libraries = acceptedLibraries(project);
  const matches = libraries.filter(({ name, url }) => !nameOrUrl || name === nameOrUrl || url === nameOrUrl);
  if (matches[0] && matches.length === 1) return matches[0];
  if (libraries.length === 0)
    throw new CarryoverError("NOT_FOUND", "No library is in use here. Add one with: carryover library add URL");
  throw new CarryoverError(
    "NOT_FOUND",
    `Name one of these libraries: ${libraries.map(({ name }) => name).join(", ")}.`,
  );
}

/** Libraries that the committed config names and this user has not accepted. */
export function offeredLibraries({ project, config }: Store): Config["libraries"] {
  const accepted = acceptedLibraries(project).map(({ url }) => url);
  return config.libraries.filter(({ url }) => !accepted.includes(url));
}

/** False when the user's data folder was cleared, or did not come along to a new machine. */
export function hasCheckout(library: Library): boolean {
  return existsSync(checkoutFolder(library));
}

function updateTo(library: Library, before?: Library): LibraryUpdate {
  const label = `The library at ${library.url}`;
  const entries = readEntries(checkOut(library.url, library.commit), label);
  const earlier = before && hasCheckout(before) ? readEntries(checkoutFolder(before), label) : new Map();
  return { ...library, changes: changesBetween(earlier, entries) };
}

/** Starts using a library at the commit that the user was shown. */
export function takeUpdate(project: Project, { name, url, commit }: Library): void {
  const others = acceptedLibraries(project).filter((library) => library.url !== url);
  saveAcceptedLibraries(
    project,
    [...others, { name, url, commit }].sort((a, b) => a.name.localeCompare(b.name)),
  );
  noteInConfig(project, url, commit);
}

/** Accepts a library: at the commit that the committed config pins, or else at its latest. */
export function addLibrary({ project, config }: Store, address: string, cwd: string = project.root): LibraryUpdate {
  const url = existsSync(resolve(cwd, address)) ? resolve(cwd, address) : address;
  if (!address.trim() || url === project.root)
    throw new CarryoverError("USAGE", "Give the address of the library, which is a repository other than this one.");
  if (redact(url) !== url)
    throw new CarryoverError(
      "REFUSED",
      "That address holds a secret. Leave it out, and let git's credential helper supply it.",
    );
  const accepted = acceptedLibraries(project);
  const known = accepted.find((library) => library.url === url);
  if (known && hasCheckout(known)) return { ...known, changes: [] };

  const latest = fetchLatest(url);
  const wanted = slugify(url.replace(/(?:\.git)?[\\/]*$/, "").replace(/^.*[\\/:]/, "")) || "library";
  const name =
    known?.name ??
    (accepted.some((library) => library.name === wanted) ? `${wanted}-${fingerprint(url).slice(0, 4)}` : wanted);
  const update = updateTo({
    name,
    url,
    commit: config.libraries.find((library) => library.url === url)?.commit ?? latest,
  });
  takeUpdate(project, update);
  return update;
}

/** Fetches the libraries and says what changed. Nothing is used until `takeUpdate`. */
export function planSync(project: Project, only?: string): SyncPlan {
  const plan: SyncPlan = { updates: [], failures: [] };
  for (const library of only ? [findLibrary(project, only)] : acceptedLibraries(project)) {
    try {
      const commit = fetchLatest(library.url);
      if (commit !== library.commit) plan.updates.push(updateTo({ ...library, commit }, library));
      // What was accepted before needs no second consent, when only its files have been lost.
      else checkOut(library.url, commit);
    } catch (error) {
      plan.failures.push({ name: library.name, message: messageOf(error) });
    }
  }
  return plan;
}

/** Stops using a library in this project. Our clone stays, since other projects may use it. */
export function removeLibrary(project: Project, nameOrUrl: string): Library {
  const library = findLibrary(project, nameOrUrl);
  saveAcceptedLibraries(
    project,
    acceptedLibraries(project).filter(({ url }) => url !== library.url),
  );
  noteInConfig(project, library.url, undefined);
  return library;
}
