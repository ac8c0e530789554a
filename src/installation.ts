import { readFileSync } from "node:fs";
import { join } from "node:path";

// This file sits one level below the package root, as source and as a bundle alike.
export const PACKAGE_ROOT: string = join(import.meta.dirname, "..");

/** The path of a built file: the command, a worker or an asset. */
export function distFile(...parts: string[]): string {
  return join(PACKAGE_ROOT, "dist", ...parts);
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8")).version;
}
