import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { parse } from "smol-toml";
import * as z from "zod";
import { CarryoverError, messageOf } from "../../project/errors.ts";
import { listFolder, readText } from "../../project/files.ts";
import { shapeProblems } from "../../project/shape-problems.ts";
import { oneLine } from "../../project/text.ts";
import type { Skipped } from "../suite/select.ts";

/** A Harbor task folder. */
export interface TaskFolder {
  name: string;
  folder: string;
  instruction: string;
  /** Where its scripts expect the workspace. */
  workdir: string;
  agentSeconds: number;
  verifierSeconds: number;
}

const DEFAULT_SECONDS = 600;
const PARTS = ["task.toml", "instruction.md", "tests/test.sh"];

const timed = z.object({ timeout_sec: z.number().positive().max(1e6).default(DEFAULT_SECONDS) }).prefault({});
const settingsSchema = z.object({
  agent: timed,
  verifier: timed,
  environment: z.object({ workdir: z.string().regex(/^\/./, "give an absolute path").default("/app") }).prefault({}),
  steps: z.never("multi-step tasks run only under Harbor").optional(),
});

function readSettings(file: string): z.infer<typeof settingsSchema> {
  try {
    return settingsSchema.parse(parse(readText(file) ?? ""));
  } catch (error) {
    const problem = error instanceof z.ZodError ? shapeProblems(error, "It") : messageOf(error);
    throw new CarryoverError("INVALID_FILE", `Its task.toml cannot be used: ${oneLine(problem)}`);
  }
}

export function readTaskFolder(folder: string): TaskFolder {
  const { agent, verifier, environment } = readSettings(join(folder, "task.toml"));
  const missing = PARTS.find((part) => !existsSync(join(folder, part)));
  if (missing) throw new CarryoverError("INVALID_FILE", `It has no ${missing}.`);
  const instruction = readText(join(folder, "instruction.md"))?.trim();
  if (!instruction) throw new CarryoverError("INVALID_FILE", "Its instruction.md is empty.");
  return {
    name: basename(folder),
    folder,
    instruction,
    workdir: environment.workdir.replace(/\/$/, ""),
    agentSeconds: agent.timeout_sec,
    verifierSeconds: verifier.timeout_sec,
  };
}

/** One task folder, or every task in a folder of them. */
export function readTaskFolders(path: string): { tasks: TaskFolder[]; skipped: Skipped[] } {
  const isTask = (folder: string): boolean => PARTS.some((part) => existsSync(join(folder, part)));
  const root = resolve(path);
  const folders = isTask(root)
    ? [root]
    : listFolder(root)
        .sort()
        .map((name) => join(root, name))
        .filter(isTask);
  const skipped: Skipped[] = [];
  const tasks = folders.flatMap((folder) => {
    try {
      return readTaskFolder(folder);
    } catch (error) {
      skipped.push({ name: basename(folder), problem: messageOf(error) });
      return [];
    }
  });
  if (tasks.length > 0) return { tasks, skipped };
  const why = skipped.map(({ name, problem }) => `\n${name}: ${problem}`).join("");
  throw new CarryoverError("NOT_FOUND", `${path} holds no usable Harbor task. Each needs ${PARTS.join(", ")}.${why}`);
}

/** Every file of a task by its relative path, for telling whether the task has changed. */
export function contentsOf({ folder }: TaskFolder): [path: string, base64: string][] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return files.map((file) => [relative(folder, file), readFileSync(file, "base64")]);
}
