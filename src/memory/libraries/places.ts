import type { Project } from "../../project/project.ts";
import type { Place } from "../places.ts";

/** The record folders of the libraries that this user has accepted, each named `library:<name>`. */
export function libraryPlaces(_project: Project): Place[] {
  return [];
}
