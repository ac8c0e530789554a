// These snapshots are promises to users. A change may add to them, and may never take anything away.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { loadCommand } from "../../src/cli/load-command.ts";
import { createProgram } from "../../src/cli/program.ts";
import * as library from "../../src/index.ts";
import { CHECKOUT } from "../support/scratch.ts";

function usageLines(command: Command, prefix: string): string[] {
  const name = `${prefix}${command.name()}`;
  const operands = command.registeredArguments.map(
    (argument) => `${argument.required ? "<>" : "[]"}${argument.variadic ? "..." : ""}`,
  );
  const flags = command.options.map((option) => `  ${option.flags}`);
  return [
    [name, ...operands].join(" "),
    ...flags,
    ...command.commands.flatMap((child) => usageLines(child, `${name} `)),
  ];
}

test("the command line's commands and flags", async () => {
  await expect(`${usageLines(await createProgram(loadCommand), "").join("\n")}\n`).toMatchFileSnapshot(
    "../fixtures/surface/cli.txt",
  );
});

test("the library's exports", async () => {
  const source = readFileSync(join(CHECKOUT, "src/index.ts"), "utf8");
  const types = [...source.matchAll(/^export (?:(?:type )?\{([^}]*)\}|(?:interface|type) (\w+))/gm)]
    .flatMap(([, list, name]) => (list ?? name)!.match(/[A-Z]\w+/g) ?? [])
    .filter((name) => !(name in library))
    .map((name) => `type ${name}`);
  await expect(`${[...Object.keys(library).sort(), ...types.sort()].join("\n")}\n`).toMatchFileSnapshot(
    "../fixtures/surface/library.txt",
  );
});
