import { dirname, join, resolve } from "node:path";
import * as z from "zod";
import type { Place } from "../../learning/gate/place.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { shapeProblems } from "../../project/shape-problems.ts";
import { passedOn } from "../agents/command.ts";
import { historyFiles } from "../suite/history.ts";
import type { Files } from "../suite/template.ts";
import { copyPlace, furnishPlace, mustRun, writeFiles } from "../trial/workspace.ts";
import type { Arm, Context } from "./arm.ts";

/** A memory system, as two steps that run in the project's repository with a scratch home. */
export interface Adapter {
  name: string;
  about: string;
  /** Builds memory from a folder of ATIF files. */
  build(place: Place, history: string): Promise<unknown>;
  /** What the agent is told about a prompt. */
  context(place: Place, prompt: string): Promise<string>;
  /** What it has stored, if its hooks can go on working during a task. */
  memory?(place: Place): Files;
}

export function adapterArm(adapter: Adapter): Arm {
  return {
    name: adapter.name,
    about: adapter.about,
    contexts: (project, history) =>
      inEmptyFolder(async (folder) => {
        const built = await furnishPlace(join(folder, "built"), project);
        writeFiles(join(folder, "history"), historyFiles(history));
        await adapter.build(built, join(folder, "history"));
        const memory = adapter.memory?.(built);
        const contexts: Context[] = [];
        for (const [index, { prompt }] of project.tasks.entries()) {
          // Each task gets a copy, so that asking about one cannot change what the next is told.
          const place = copyPlace(built, join(folder, `${index}`));
          contexts.push({ text: await adapter.context(place, prompt), memory });
        }
        return contexts;
      }),
  };
}

const fileSchema = z.strictObject({
  name: z.string().regex(/^[a-z0-9][a-z0-9.-]*$/, "use lower-case letters, digits, dots and hyphens"),
  about: z.string().default("An adapter."),
  build: z.string().min(1),
  context: z.string().min(1),
  env: z.array(z.string()).default([]),
});

export function readAdapter(file: string): Adapter {
  const text = readText(file);
  if (text === undefined) throw new CarryoverError("NOT_FOUND", `There is no adapter file ${file}.`);
  const parsed = fileSchema.safeParse(parseSettings(text, file));
  if (!parsed.success) {
    const shape = 'It must be a JSON object with "name", "build" and "context".';
    throw new CarryoverError("INVALID_FILE", `${file}: ${shapeProblems(parsed.error, "It")} ${shape}`);
  }
  const { name, about, build, context, env } = parsed.data;
  const variables = { ...passedOn(env), ADAPTER_DIR: dirname(resolve(file)) };
  return {
    name,
    about,
    build: (place, HISTORY) => mustRun(place, build, { variables: { ...variables, HISTORY } }),
    context: (place, PROMPT) => mustRun(place, context, { variables: { ...variables, PROMPT } }),
  };
}
