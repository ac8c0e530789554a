import { adviceOnCommand, adviceOnPaths } from "../context/advice.ts";
import { render } from "../context/render.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import type { Store } from "../memory/store.ts";
import { NO_DEADLINE } from "../project/deadline.ts";
import { CarryoverError } from "../project/errors.ts";
import { projectPath } from "../project/project.ts";
import { listSome, oneLine } from "../project/text.ts";
import { commandAction } from "../rules/action.ts";
import { hazardsOfCommand } from "../safety/hazards.ts";
import { openSteps } from "../work/episode.ts";
import { reviewWork } from "../work/review.ts";
import { takeSnapshot } from "../work/tree.ts";
import { treeNow } from "./tree-now.ts";

export interface GuardOptions {
  /** A command line that is about to run. It is only read, never run. */
  command?: string;
  /** Paths that are about to be changed. */
  paths?: string[];
}

export interface Guarded {
  verdict: "allow" | "warn";
  reasons: string[];
}

/** Beyond this a command line is not parsed, and "allow" would be a guess. */
const MAX_COMMAND_CHARACTERS = 8_000;

function onCommand(store: Store, command: string, cwd: string | undefined): string[] {
  const { project } = store;
  if (!command.trim()) throw new CarryoverError("USAGE", 'The command is empty. Give one, as in --command "npm test".');
  if (command.length > MAX_COMMAND_CHARACTERS) {
    throw new CarryoverError(
      "TOO_LARGE",
      `The guard reads at most ${MAX_COMMAND_CHARACTERS} characters. Ask about one part at a time.`,
    );
  }
  const planned = { command, cwd: cwd && projectPath(project, cwd) };
  const commands = parseCommand(planned, project.root);
  const harms = commands.flatMap((simple) => {
    const harm = hazardsOfCommand(simple, project.root).find(({ tag }) => tag === "destroys");
    const dirty =
      harm?.losesUncommitted && project.gitDir ? Object.keys(takeSnapshot(project, NO_DEADLINE)?.dirty ?? {}) : [];
    const atStake = dirty.length > 0 ? ` (uncommitted now: ${listSome(dirty, 3)})` : "";
    return harm ? `Destructive: \`${oneLine(simple.text, 80)}\` ${harm.reason}${atStake}` : [];
  });
  const changed = commandAction(planned, project.root).edits.map(({ path }) => path);
  return [...adviceOnCommand(store, planned).map(render), ...harms, ...onPaths(store, changed)];
}

/** A fact or a recipe about a path is worth knowing, but is no reason to hold back. */
function onPaths(store: Store, paths: readonly string[]): string[] {
  return adviceOnPaths(store, { paths })
    .filter(({ kind }) => kind !== "fact" && kind !== "recipe")
    .map(render);
}

function onFinishing(store: Store): string[] {
  const { thread, gaps } = reviewWork(store, treeNow(store));
  const steps = openSteps(thread?.episodes.at(-1)?.plan ?? []);
  return [...gaps, ...(steps.length > 0 ? [`steps left in the plan: ${listSome(steps, 3)}`] : [])];
}

/** Says whether a command, or a change to some paths, is safe. Given neither, it says whether it is safe to finish. */
export function guard(store: Store, { command, paths = [] }: GuardOptions = {}, cwd?: string): Guarded {
  const inside = paths.map((path) => projectPath(store.project, path, cwd));
  const found =
    command === undefined && paths.length === 0
      ? onFinishing(store)
      : [...(command === undefined ? [] : onCommand(store, command, cwd)), ...onPaths(store, inside)];
  const reasons = [...new Set(found)];
  return { verdict: reasons.length > 0 ? "warn" : "allow", reasons };
}
