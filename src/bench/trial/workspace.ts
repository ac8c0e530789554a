import { chmodSync, cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { type Place, placeIn, type ShellOptions, shell } from "../../learning/gate/place.ts";
import { CarryoverError } from "../../project/errors.ts";
import { writeText } from "../../project/files.ts";
import { oneLine } from "../../project/text.ts";
import type { Files } from "../suite/template.ts";

/** Where the repository and the home folder are in a task's container, and so in its history. */
export const CONTAINER = { workspace: "/app", home: "/root" };

export const COMMIT_WORKSPACE = "git init -q --template= -b main && git add -A && git commit -q --allow-empty -m Start";

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    writeText(join(folder, path), text);
    if (text.startsWith("#!")) chmodSync(join(folder, path), 0o755);
  }
}

/** Building a memory with a model can take hours. */
const MUST_RUN_TIMEOUT_MS = 6 * 3_600_000;

/** Runs a command that must succeed, and returns what it printed. */
export async function mustRun(place: Place, command: string, options: ShellOptions = {}): Promise<string> {
  const signal = AbortSignal.timeout(MUST_RUN_TIMEOUT_MS);
  const { exitCode, stdout, output } = await shell(place, command, { ...options, signal });
  if (exitCode === 0) return stdout.trim();
  throw new Error(`\`${command}\` exited with ${exitCode ?? "a signal"}: ${oneLine(output.slice(-300), 300)}`);
}

export async function ensureRepository(place: Place): Promise<void> {
  if (existsSync(join(place.workspace, ".git"))) return;
  const { exitCode, output } = await shell(place, COMMIT_WORKSPACE);
  if (exitCode !== 0) throw new CarryoverError("GIT_FAILED", `The workspace could not be committed: ${output}`);
}

/** A new place in `folder` that holds a repository of these files, and these files in its home. */
export async function furnishPlace(folder: string, contents: { files: Files; machine: Files }): Promise<Place> {
  const place = placeIn(folder);
  writeFiles(place.workspace, contents.files);
  writeFiles(place.home, contents.machine);
  await ensureRepository(place);
  return place;
}

export function copyFolder(from: string, to: string): void {
  cpSync(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}

export function copyPlace(source: Place, folder: string, variables?: Record<string, string>): Place {
  const place = placeIn(folder, variables);
  copyFolder(source.workspace, place.workspace);
  copyFolder(source.home, place.home);
  return place;
}

/**
 * Go would otherwise compile its standard library anew in every scratch home and leave modules there that cannot be
 * removed, and Python would miss an edit that is made within a second of the last run.
 */
export function cacheSettings(folder: string): Record<string, string> {
  return {
    GOCACHE: join(folder, "go-cache"),
    GOFLAGS: "-modcacherw",
    GOTOOLCHAIN: "local",
    PYTHONDONTWRITEBYTECODE: "1",
  };
}
