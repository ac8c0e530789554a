import { resolve } from "node:path";
import { purposeOf } from "../evidence/checks.ts";
import { isInterpreter, isSystemTool, SCRIPT_RUNNERS, subcommandsOf } from "../evidence/programs.ts";
import { Recent } from "../evidence/recent.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { isOutside } from "../evidence/shell/parse.ts";
import { selectorsOf } from "../evidence/whole-command.ts";
import { readText, statOf } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { asObject, parseObject } from "../project/json.ts";
import { hasChanged } from "./installed.ts";
import { definesScript, GIT_TIMEOUT_MS, manifestsOf, withIncluded } from "./probe.ts";

// Whether the project has stopped declaring a tool or a script. Many tools are never declared, so git must show that it was.

const TOOL_MANIFESTS = [
  "package.json",
  "pyproject.toml",
  "requirements.txt",
  "requirements-dev.txt",
  "Pipfile",
  "Gemfile",
];

/** Programs whose package has another name. */
const PACKAGES: Record<string, string | undefined> = { tsc: "typescript", playwright: "@playwright/test" };

/** Asking git takes a while, and its answer holds until the manifest changes. */
const answers = new Recent<boolean>(100);

function patternOf(name: string, file: string): string {
  const word = name.replaceAll(".", "\\.");
  return file.endsWith(".json") ? `["/]${word}" *:` : `(^|[^a-zA-Z0-9_.-])${word}([^a-zA-Z0-9_.-]|$)`;
}

function declaresTool(file: string, name: string): boolean {
  const text = readText(file) ?? "";
  if (!file.endsWith(".json")) return new RegExp(patternOf(name, file), "m").test(text);
  const manifest = parseObject(text);
  // In the middle of an edit or a merge, it says nothing.
  if (!manifest) return true;
  return Object.entries(manifest)
    .flatMap(([section, entries]) => (/^\w*ependencies$/.test(section) ? Object.keys(asObject(entries)) : []))
    .some((key) => key === name || (key.endsWith(`/${name}`) && !key.startsWith("@types/")));
}

function wasEverIn(root: string, file: string, name: string): boolean {
  const ask = (...args: string[]): boolean =>
    Boolean(askGit(root, [...args, `-G${patternOf(name, file)}`, "--", file], { timeoutMs: GIT_TIMEOUT_MS }));
  return answers.get(
    `${file} ${statOf(file)?.ctimeMs} ${name}`,
    () => ask("diff", "HEAD", "--name-only") || ask("log", "-1", "--format=%h", "--since=1.year"),
  );
}

/** Says so, if the command's tool or script has left the project's manifests. `since` is when it last worked. */
export function departureOf(root: string, command: SimpleCommand, since = "1970"): string | undefined {
  const { program, folder, wrappers } = command;
  const isScript = SCRIPT_RUNNERS.has(program);
  const isTool = !isInterpreter(command) && !isSystemTool(command) && (wrappers.length > 0 || purposeOf(command));
  const name = isScript ? subcommandsOf(command)[0] : isTool && (PACKAGES[program] ?? program);
  if (!name || !/^[\w@/:.-]+$/.test(name) || isOutside(folder) || (isScript && selectorsOf(command).length > 0))
    return undefined;
  const files = [...new Set([folder, "."])]
    .flatMap((one) => (isScript ? manifestsOf(program) : TOOL_MANIFESTS).map((file) => resolve(root, one, file)))
    .filter((file) => statOf(file)?.isFile());
  // A runner such as Yarn also starts the programs of packages, and has commands of its own.
  if (
    files.some(
      (file) => (isScript && withIncluded(file).some((one) => definesScript(one, name))) || declaresTool(file, name),
    )
  )
    return undefined;
  if (isScript && program === "bun" && command.args[0] !== "run") return undefined;
  const left = files.find((file) => hasChanged(file, since) && wasEverIn(root, file, name));
  return left && `${name} has left ${left.slice(root.length + 1)}`;
}
