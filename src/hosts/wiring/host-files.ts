import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { readText } from "../../project/files.ts";
import type { JsonObject } from "../../project/json.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { relativeTo } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";

/** The checkout that linked worktrees were made from. A bare repository has none, so each stands for itself. */
export function mainRoot({ root, worktree, localDir }: Project): string {
  const commonDir = dirname(localDir);
  return worktree && basename(commonDir) === ".git" ? dirname(commonDir) : root;
}

export function firstExisting(root: string, paths: readonly string[]): string | undefined {
  return paths.find((path) => existsSync(join(root, path)));
}

/** A host's settings, for a hint only: a file that cannot be read gives none, and is the host's to report. */
export function peekSettings(
  file: string,
  parse: (text: string, file: string) => JsonObject = parseSettings,
): JsonObject {
  try {
    return parse(readText(file) ?? "", file);
  } catch {
    return {};
  }
}

export function isWithin(folder: string, root: string): boolean {
  return relativeTo(folder, root) !== undefined;
}
