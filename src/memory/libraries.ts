import { join } from "node:path";
import { readText, writeText } from "../project/files.ts";
import { asArray } from "../project/json.ts";
import { parseSettings } from "../project/jsonc.ts";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import { userDataFolder } from "../project/user-folders.ts";
import type { Place } from "./places.ts";

/** A team library that this user has accepted for this clone, at the commit that they have seen. */
export interface Library {
  name: string;
  url: string;
  commit: string;
}

const listFile = (project: Project): string => join(project.localDir, "libraries.json");

export function acceptedLibraries(project: Project): Library[] {
  const text = readText(listFile(project));
  return text ? (asArray(parseSettings(text, listFile(project)).libraries) as Library[]) : [];
}

export function saveAcceptedLibraries(project: Project, libraries: Library[]): void {
  writeText(listFile(project), `${JSON.stringify({ libraries }, null, 2)}\n`);
}

/** Holds our clone of a library and its checkouts. Every project that uses the library shares it. */
export function libraryFolder(url: string): string {
  return join(userDataFolder(), "libraries", fingerprint(url));
}

/** A checkout never changes, so a failed sync cannot damage the one in use. */
export function checkoutFolder({ url, commit }: Pick<Library, "url" | "commit">): string {
  return join(libraryFolder(url), commit);
}

export function libraryPlaces(project: Project): Place[] {
  return acceptedLibraries(project).map((library) => {
    return {
      name: `library:${library.name}`,
      folder: join(checkoutFolder(library), "memory"),
      scope: "project",
      role: "library",
    };
  });
}
