import fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect } from "vitest";
import { HOST_NAMES, type HostName } from "../../src/hosts/names.ts";
import { filesOf, wiredHosts } from "../../src/hosts/wiring/profiles.ts";
import { locateProject } from "../../src/project/project.ts";
import { personalCaller, portableCaller } from "../../src/setup/caller.ts";
import { settingsEdit } from "../../src/setup/targets.ts";
import { unwire } from "../../src/setup/unwire.ts";
import { wire } from "../../src/setup/wire.ts";
import { createRepo } from "../support/scratch.ts";
import { snapshot } from "./snapshot.ts";

export const SEED = 20260304;
const theirHook = { matcher: "Bash", hooks: [{ type: "command", command: "./lint.sh" }] };
const hookList = fc.constantFrom([], [theirHook], [theirHook, { hooks: [] }]);

const settings = fc.record(
  {
    model: fc.string({ unit: "grapheme", maxLength: 6 }),
    hooks: fc.dictionary(fc.constantFrom("Stop", "PreToolUse", "AfterTool", "stop", "Notification"), hookList),
    mcpServers: fc.constantFrom({}, { theirs: { command: "serve" } }),
    version: fc.constant(1),
  },
  { requiredKeys: [] },
);

/** Ways in which people's editors and hands leave a file. */
const habits = (...more: ((text: string) => string)[]) =>
  fc
    .subarray([
      ...more,
      (text: string) => text.trimEnd(),
      (text: string) => text.replaceAll("\n", "\r\n"),
      (text: string) => `\uFEFF${text}`,
    ])
    .map((chosen) => (text: string) => chosen.reduce((changed, habit) => habit(changed), text));

export const json = fc
  .tuple(
    fc.oneof({ weight: 8, arbitrary: settings }, fc.constant(undefined)),
    fc.constantFrom("", "  ", "    ", "\t"),
    habits(
      (text) => text.replace(/(?<=[\]}"\d])(?=\n\s*[\]}])/g, ","),
      (text) => text.replaceAll("\n", " // mine\n"),
      (text) => `/* mine */\n${text}\n\n`,
    ),
  )
  .map(([value, indent, habit]) => habit(`${JSON.stringify(value, null, indent) ?? ""}\n`));

export const toml = fc
  .tuple(
    fc.subarray(["# mine", 'model = "x" # mine', ""]),
    fc.constantFrom(
      "",
      'mcp_servers = { theirs = { command = "serve" } }',
      'mcp_servers.theirs.command = "serve"',
      '[mcp_servers.theirs]\ncommand = "serve"\n# mine',
      "[mcp_servers]",
    ),
    fc.constantFrom("", "[features]\nhooks = true"),
    habits(),
  )
  .map(([top, servers, rest, habit]) => habit(`${[...top, servers, rest].join("\n")}\n`));

export const markdown = fc
  .tuple(fc.constantFrom("", "\n", "# Rules\n\nBe kind.\n", "@AGENTS.md\n\n\n"), habits())
  .map(([text, habit]) => habit(text));

export const FILES = filesOf(HOST_NAMES).filter(({ path }) => !path.includes("carryover"));

/** Each run wires its hosts and changes nothing when repeated, and unwiring gives back every byte. */
export function expectRoundTrip(
  texts: Record<string, string>,
  isCommitted: boolean,
  runs: { hosts: HostName[]; team: boolean }[],
): void {
  const repo = createRepo({}, { initialised: false });
  repo.write(texts);
  if (isCommitted) repo.commit();
  const project = locateProject(repo.root);
  const before = snapshot(repo.root);
  for (const options of runs) {
    expect(wire(project, options).problems).toEqual([]);
    expect(wiredHosts(project)).toEqual(expect.arrayContaining(options.hosts.filter((host) => host !== "generic")));
    expect(wire(project, options).files).toEqual([]);
  }
  expect(unwire(project).problems).toEqual([]);
  expect(snapshot(repo.root)).toEqual(before);
}

/** Our part is added, changed and taken out of generated settings, with no ledger to help. */
export function expectSettingsSurvive(numRuns: number): void {
  const property = fc.property(fc.constantFrom(...FILES), json, toml, (wired, jsonText, tomlText) => {
    const isToml = wired.path.endsWith(".toml");
    const original = (isToml ? tomlText : jsonText).replace("\uFEFF", "");
    const read = (text: string): any => {
      const errors: never[] = [];
      const value = isToml
        ? structuredClone(parseToml(text))
        : parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      expect(errors).toEqual([]);
      return value ?? {};
    };
    const [personal, portable] = [personalCaller(), portableCaller()].map((caller) =>
      settingsEdit("/shop", wired, caller),
    );
    const wiredText = portable?.add(personal?.add(original) ?? "") ?? "";
    const stripped = portable?.strip(wiredText) ?? "";
    expect(JSON.stringify(read(wiredText))).toContain("carryover");
    expect(stripped).not.toContain("carryover");
    for (const text of [wiredText, stripped]) {
      expect(read(text).model).toBe(read(original).model);
      for (const theirs of ["mine", "lint.sh", '"serve"'])
        expect(text.split(theirs)).toHaveLength(original.split(theirs).length);
      if (original.includes("\r\n")) expect(text).not.toMatch(/(?<!\r)\n/);
    }
  });
  fc.assert(property, { seed: SEED, numRuns });
}
