import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { expect, test } from "vitest";
import { loadCommand } from "../../src/cli/load-command.ts";
import { createProgram } from "../../src/cli/program.ts";
import { parseRecord } from "../../src/memory/record-format.ts";
import { readConfig } from "../../src/project/config.ts";
import { locateProject } from "../../src/project/project.ts";
import { CHECKOUT, cleanEnv, createRepo } from "../support/scratch.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(CHECKOUT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];
const read = (page: string) => readFileSync(join(CHECKOUT, page), "utf8");
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map((match) => match[1]!);
const wordsOf = (line: string) =>
  [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match[1] ?? match[2] ?? match[3]!);

test.each(PAGES.filter((page) => blocks(page, "console").length > 0))("the session in %s runs as shown", (page) => {
  const repo = createRepo({ "src/cart.js": "export const total = 0;\n" }, { initialised: false });
  for (const step of blocks(page, "console")
    .join("")
    .split(/^\$ carryover /m)
    .slice(1)) {
    const [command, ...shown] = step.trimEnd().split("\n");
    const output = repo.cli(...wordsOf(command!)).replaceAll("\\", "/");
    for (const line of shown)
      expect(output).toMatch(new RegExp(line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*")));
  }
});

test("every command and flag in the docs and in the help exists", async () => {
  const program = await createProgram(loadCommand);
  const unknown: string[] = [];
  const check = (where: string, text: string) => {
    for (const [, line] of text.replaceAll("\\\n", " ").matchAll(/(?:^|`|\$ )carryover ([a-z][^`\n#>]*)/gm)) {
      const words = wordsOf(line!.split(/ -- | \| /)[0]!);
      const find = (parent: Command | undefined, name?: string) =>
        parent?.commands.find((child) => child.name() === name);
      const top = find(program, words[0]);
      const command = find(top, words[1]) ?? top;
      const known = [
        "--help",
        ...[command, ...(command?.commands ?? [])].flatMap((each) => each?.options.map(({ long }) => long)),
      ];
      const flags = words.flatMap((word) => /^\[?(--[a-z-]+)/.exec(word)?.[1] ?? []);
      if (!command || flags.some((flag) => !known.includes(flag))) unknown.push(`${where}: ${line}`);
    }
  };
  for (const page of PAGES) check(page, read(page).replace(/^```(?:text)?\n.*?^```$|^(```\w+\n.*?^```)$/gms, "$1"));
  for (const command of program.commands.flatMap((top) => [top, ...top.commands])) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toContain("Example:");
    check(command.name(), help.slice(help.indexOf("Example:")).replace(/^ +/gm, ""));
  }
  expect(unknown).toEqual([]);
  for (const command of program.commands) expect(read("docs/cli.md")).toContain(`\`${command.name()}`);
});

test("the library example prints what its comments say", () => {
  const [code] = blocks("docs/library-api.md", "js");
  const repo = createRepo({ "example.mjs": code!, ".gitignore": "node_modules" });
  mkdirSync(repo.path("node_modules"));
  symlinkSync(CHECKOUT, repo.path("node_modules/carryover"), "junction");
  const printed = execFileSync(process.execPath, ["example.mjs"], {
    cwd: repo.root,
    env: cleanEnv(repo.home),
    encoding: "utf8",
  });
  expect(printed.trim().split("\n")).toEqual([...code!.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]));
});

test("the sample records parse, and the sample config is the defaults", () => {
  expect(blocks("docs/record-format.md", "markdown").map((text) => parseRecord(text, "id").kind)).toEqual([
    "constraint",
    "decision",
  ]);
  const configOf = (text: string) => readConfig(locateProject(createRepo({ ".carryover/config.json": text }).root));
  expect(configOf(blocks("docs/configuration.md", "jsonc")[0]!)).toEqual(configOf("{}"));
});

test("every link leads somewhere, and the README lists every page", () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]+)(?:#([^)]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = join(dirname(page), file!);
      const headings = () =>
        [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
          title!
            .toLowerCase()
            .replace(/[^\w -]/g, "")
            .replaceAll(" ", "-"),
        );
      return existsSync(join(CHECKOUT, target)) && (!anchor || headings().includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
