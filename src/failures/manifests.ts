import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { purposeOf } from "../evidence/checks.ts";
import { isInterpreter, isSystemTool, SCRIPT_RUNNERS, subcommandsOf } from "../evidence/programs.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { isOutside } from "../evidence/shell/parse.ts";
import { selectorsOf } from "../evidence/whole-command.ts";
import { readText, statOf } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { asObject, parseObject } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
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

/** Asking git takes a while, and its answer holds until the manifest changes. So answers are kept, one to a line. */
const ANSWERS = { file: "once-declared", mostBytes: 32 * 1024 };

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

function wasEverIn({ root, writableDir }: Project, file: string, name: string): boolean {
  const question = fingerprint(`${file} ${statOf(file)?.ctimeMs} ${name}`);
  const answersFile = join(writableDir, ANSWERS.file);
  const answers = readText(answersFile) ?? "";
  const known = [true, false].find((answer) => answers.includes(`${question} ${answer}\n`));
  if (known !== undefined) return known;
  const ask = (...args: string[]): string | undefined =>
    askGit(root, [...args, `-G${patternOf(name, file)}`, "--", file], { timeoutMs: GIT_TIMEOUT_MS });
  const found = ask("diff", "HEAD", "--name-only") || ask("log", "-1", "--format=%h", "--since=1.year");
  if (found === undefined) return false;
  try {
    const flag = answers.length < ANSWERS.mostBytes ? "a" : "w";
    writeFileSync(answersFile, `${question} ${Boolean(found)}\n`, { flag, mode: 0o600 });
  } catch {
    // Where nothing can be written, git is asked again.
  }
  return Boolean(found);
}

/** Says so, if the command's tool or script has left the project's manifests. `since` is when it last worked. */
export function departureOf(project: Project, command: SimpleCommand, since = "1970"): string | undefined {
  const { root } = project;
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
  const left = files.find((file) => hasChanged(file, since) && wasEverIn(project, file, name));
  return left && `${name} has left ${left.slice(root.length + 1)}`;
}
