#!/usr/bin/env node
// Node's ES module loader alone takes longer than a hook or an everyday command, so those two have bundles of their own.
import { writeSync } from "node:fs";
import type * as everyday from "../cli/everyday.ts";
import { readInput } from "../hook/input.ts";
import type * as hook from "../hook/main.ts";
import { peekEventName } from "../hosts/peek.ts";
import { loadBundle } from "./bundle.ts";

const EVERYDAY: everyday.EverydayCommand[] = [
  "resume",
  "recall",
  "remember",
  "show",
  "guard",
  "finalize",
  "task",
  "log",
  "run",
];

/** A hook is over before optimised code pays for its making. V8 takes cached code only under the flags that made it. */
function withoutOptimising<T>(work: () => T): T {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-opt");
  const result = work();
  setFlagsFromString("--opt");
  return result;
}

/** Exits 0 whatever happens. */
function runHook(host: string, eventName: string | undefined): void {
  if (process.env.CARRYOVER_DISABLE && process.env.CARRYOVER_DISABLE !== "0") return;
  readInput((input) => {
    try {
      const { exports, keepCompiled } = loadBundle<typeof hook>("hook", eventName ?? peekEventName(input));
      const { lines, kind } = withoutOptimising(() => exports.answer(host, eventName, input));
      for (const line of lines) writeSync(1, `${line}\n`);
      keepCompiled(kind);
    } finally {
      process.exit(0);
    }
  });
}

async function runEveryday(name: everyday.EverydayCommand): Promise<void> {
  const { exports, keepCompiled } = loadBundle<typeof everyday>("everyday", name);
  await exports.runEveryday(name);
  keepCompiled(process.exitCode || process.argv.includes("--help") ? "usage" : "done");
}

const [command, host, event] = process.argv.slice(2);
const everydayCommand = EVERYDAY.find((name) => name === command);
if (command === "hook" && host && !host.startsWith("-") && !event?.startsWith("-")) {
  runHook(host, event);
} else if (everydayCommand) {
  runEveryday(everydayCommand);
} else {
  const cli = "./cli.js";
  import(cli);
}
