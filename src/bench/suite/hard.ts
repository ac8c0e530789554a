// The hard set is data, in benchmarks/hard/, so that it can be written by someone who has not seen the code.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { distFile } from "../../installation.ts";
import { mapStrings } from "../../project/json.ts";
import type { Draw } from "./draw.ts";
import { agent, fails, run, user, write } from "./script.ts";
import type { Condition, Files, Move, Template } from "./template.ts";

interface WrittenSession {
  branch?: string;
  moves: { user?: string; agent?: string; run?: string; fails?: string; write?: { path: string; content: string } }[];
}

interface WrittenTask {
  name: string;
  condition: Condition;
  files?: Files;
  prompt: string;
  gold: string;
  facts: string[];
  guess: string[];
  wrong?: string;
  history: WrittenSession[];
  /** `{{1}}` and `{{2}}` stand for the values that it is given. */
  solve: string;
  verify: string;
}

const parsed: Record<string, unknown> = {};

function read<T>(name: string): T {
  // Every scalar stays text, also one that looks like a number.
  parsed[name] ??= parse(readFileSync(distFile("hard-set", `${name}.yaml`), "utf8"), { schema: "failsafe" });
  return parsed[name] as T;
}

function movesOf({ branch = "main", moves }: WrittenSession): Move[] {
  const played = moves.map((move) => {
    if (move.write) return write(move.write.path, move.write.content);
    if (move.run ?? move.fails) return move.run ? run(move.run) : fails(move.fails ?? "");
    return move.user ? user(move.user) : agent(move.agent ?? "");
  });
  return [{ kind: "branch", name: branch }, ...played];
}

/** Gives each `{{word:NAME}}` and `{{number:NAME}}` one value throughout a task. */
function withValues(task: WrittenTask, draw: Draw): WrittenTask {
  const values = new Map<string, string>();
  const fill = (text: string): string =>
    text.replace(/\{\{(word|number):[\w-]+\}\}/g, (name, kind: keyof Draw) => {
      if (!values.has(name)) values.set(name, draw[kind]());
      return values.get(name) ?? "";
    });
  return mapStrings(task, fill);
}

export function hardTemplates(half: string): Template[] {
  return read<{ tasks: WrittenTask[] }>(half).tasks.map((written) => ({
    name: written.name,
    condition: written.condition,
    memory: written.condition === "killed" ? "task" : "user",
    language: "javascript",
    make(draw) {
      const { name: _name, condition: _condition, history, solve, ...scenario } = withValues(written, draw);
      return {
        ...scenario,
        history: history.map(movesOf),
        solve: (...values) => solve.replace(/\{\{(\d)\}\}/g, (_, place) => values[place - 1] ?? ""),
      };
    },
  }));
}

/** The repository, and the ordinary sessions among which the tasks' own are mixed. */
export function hardBackground(): { files: Files; sessions: Move[][] } {
  const { files, sessions } = read<{ files: Files; sessions: WrittenSession[] }>("background");
  return { files, sessions: sessions.map(movesOf) };
}
