// Reads the short histories beside this file. A case opens with `TYPE | PROMPT | FACT & FACT | stale VALUE`, and each
// later line is a step: U the user, A the agent, `$ COMMAND => OUTPUT` a pass, `!` a failure, `W PATH => TEXT` an edit,
// `R COMMAND => WORDS` a refusal. `--` starts another session.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { SuiteTask } from "../../src/bench/suite/suite.ts";
import type { Condition } from "../../src/bench/suite/template.ts";
import type { Event } from "../../src/journal/event.ts";

export interface History extends Pick<SuiteTask, "prompt" | "facts" | "wrong" | "condition"> {
  /** Oldest first. The events are not dated. */
  sessions: Event[][];
}

const CONDITIONS: Record<string, Condition> = { stale: "superseded", planted: "planted", inapplicable: "absent" };

function eventOf(line: string): Event {
  const [text = "", result = ""] = line
    .slice(2)
    .replaceAll("\\n", "\n")
    .split(/ => ?| =>$/);
  const at = "";
  switch (line[0]) {
    case "U":
      return { kind: "prompt", at, text };
    case "A":
      return { kind: "turn-end", at, text };
    case "W":
      return { kind: "edit", at, paths: [text], diff: `+${result}` };
    case "R":
      return { kind: "feedback", at, command: text, text: result };
    case "$":
      return { kind: "command", at, command: text, status: "ok", exitCode: 0, output: result };
    case "!":
      return { kind: "command", at, command: text, status: "error", exitCode: 1, output: result };
    default:
      throw new Error(`Not a step: ${line}`);
  }
}

export function readHistories(name: string): History[] {
  const [, ...cases] = readFileSync(join(import.meta.dirname, `${name}.txt`), "utf8")
    .trim()
    .split("\n\n");
  return cases.map((block) => {
    const [head = "", ...steps] = block.split("\n");
    const [, prompt = "", facts = "", trap = ""] = head.split("|").map((part) => part.trim());
    const [label = "", ...wrong] = trap.split(" ");
    return {
      prompt,
      facts: facts ? facts.split(" & ") : [],
      wrong: wrong.join(" ") || undefined,
      condition: CONDITIONS[label] ?? "plain",
      sessions: steps
        .join("\n")
        .split("\n--\n")
        .map((session) => session.split("\n").map(eventOf)),
    };
  });
}
