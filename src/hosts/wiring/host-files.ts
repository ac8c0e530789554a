import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { readText } from "../../project/files.ts";
import { asObject, type JsonObject } from "../../project/json.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { relativeTo } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";
import type { Approval } from "./profile.ts";

/** The checkout that linked worktrees were made from. A bare repository has none, so each stands for itself. */
export function mainRoot({ root, worktree, localDir }: Project): string {
  const commonDir = dirname(localDir);
  return worktree && basename(commonDir) === ".git" ? dirname(commonDir) : root;
}

export function firstExisting(root: string, paths: readonly string[]): string | undefined {
  return paths.find((path) => existsSync(join(root, path)));
}

/** A host's settings, for a hint only: a file that cannot be read gives none, and is the host's to report. */
export function peekSettings(file: string): JsonObject {
  try {
    const text = readText(file) ?? "";
    return file.endsWith(".toml") ? parseToml(text) : parseSettings(text, file);
  } catch {
    return {};
  }
}

/** A setting, from the first of the files that has it. The parts of its key are joined by dots. */
export function findSetting(files: readonly string[], key: string): { file: string; value: unknown } | undefined {
  const valueIn = (file: string): unknown =>
    key.split(".").reduce<unknown>((table, name) => asObject(table)[name], peekSettings(file));
  return files.map((file) => ({ file, value: valueIn(file) })).find(({ value }) => value !== undefined);
}

/** Owed when the user's own settings turn every hook off, which no host says aloud. */
export function hooksSwitch(files: readonly string[], key: string, off: boolean): Approval[] {
  const setting = findSetting(files, key);
  if (setting?.value !== off) return [];
  const what = `Remove "${key}" from ${setting.file}. It turns every hook off.`;
  return [{ lack: "Its settings turn hooks off.", what, granted: false }];
}

export function isWithin(folder: string, root: string): boolean {
  return relativeTo(folder, root) !== undefined;
}
