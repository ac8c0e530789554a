import { join } from "node:path";
import { subcommandsOf } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { definesScript, manifestsOf } from "../../failures/probe.ts";
import { readText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import type { AuditFinding } from "../finding.ts";
import type { InstructionFile } from "../loads.ts";
import { commandsIn } from "../mentions.ts";
import type { Tree } from "../tree.ts";
import { isDropped, launchedTool } from "./tools.ts";

const RUNNER = /\b(?:npm|npx|pnpm|yarn|bunx?|make|just)\s/;
/** Without `run`, a package manager's first word may be its own command or an installed program. These are neither. */
const SURELY_A_SCRIPT = /:|^(?:test|start|build|dev|lint|format|typecheck|e2e)$/;
/** A makefile or justfile with any of these has targets that its text does not spell out. */
const OPEN_ENDED = /^(?:-?include |import |mod |set fallback|\S{0,80}[%$]\S{0,80}:(?!=))/m;

/** "make sure it builds" and "just run the tests" are English, though they stand in a block of code. */
const ENGLISH = /^(?:a|an|the|it|you|to|that|sure|is)$/;
/** With these, the targets are in a file that may be generated, or that has another name. */
const OTHER_FILE = /^(?:-[Cf]|--(?:directory|file|makefile|justfile)\b)/;

/** No project has more scripts than this for an agent to run, and each costs a parse and a search of the manifests. */
const MOST_SCRIPTS_PER_FILE = 300;

/** The word by which a package manager starts its script or tool, if one stands before that name. */
function verbOf(command: SimpleCommand): string | undefined {
  const before = command.args.slice(0, command.args.indexOf(subcommandsOf(command)[0] ?? ""));
  return before.findLast((word) => ["run", "run-script", "exec"].includes(word));
}

/** A package manager also starts installed tools, as in `yarn jest` and `pnpm --filter web exec jest`. */
function toolOf(command: SimpleCommand): string | undefined {
  const startsTools =
    /^(?:pnpm|yarn|bun)$/.test(command.program) || (command.program === "npm" && verbOf(command) === "exec");
  return launchedTool(command) ?? (startsTools ? subcommandsOf(command)[0] : undefined);
}

function faultOf(tree: Tree, command: SimpleCommand): string | undefined {
  // In a folder that is not here, it runs with a manifest that we cannot see.
  if (!tree.has(command.folder)) return undefined;
  const script = scriptOf(command);
  if (script && isMissing(tree, command.program, script)) {
    return `cannot work: no ${manifestsOf(command.program)[0]} defines "${script}"`;
  }
  const tool = toolOf(command);
  return tool && isDropped(tree, tool) ? `runs ${tool}, which no package.json lists` : undefined;
}

function scriptOf(command: SimpleCommand): string | undefined {
  const { program, args, folder } = command;
  const [name] = subcommandsOf(command);
  // The shell reads the placeholder in `test:<name>` as a redirection.
  if (!name || /[:-]$/.test(name) || args.includes("--if-present")) return undefined;
  // In `npm run --loglevel silent build`, the word after the flag may be its value.
  const at = args.indexOf(name);
  if (/^--[^=]+$/.test(args[at - 1] ?? "") && /^\w/.test(args[at + 1] ?? "")) return undefined;
  if (program === "make" || program === "just") {
    if (folder !== "." || args.some((word) => ENGLISH.test(word) || OTHER_FILE.test(word))) return undefined;
    return args[0] === "run" ? "run" : name;
  }
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  // In `pnpm exec vitest run`, the `run` is another program's.
  const verb = verbOf(command);
  if (verb === "exec") return undefined;
  const isRun = verb === "run" || verb === "run-script";
  // Yarn's and Bun's `run` also starts installed programs, and npm brings an `env` script of its own.
  if (isRun && (program === "npm" || program === "pnpm")) return name === "env" ? undefined : name;
  const isBuiltIn = program === "bun" && !isRun && /^(?:test|build)$/.test(name);
  return SURELY_A_SCRIPT.test(name) && !isBuiltIn ? name : undefined;
}

/** Instructions seldom say in which package to run a script, so any manifest in the repository may define it. */
function isMissing(tree: Tree, program: string, name: string): boolean {
  const names = manifestsOf(program);
  // Without a script of that name, `npm start` runs this file.
  if (name === "start" && names.includes("package.json") && tree.has("server.js")) return false;
  const manifests = names.flatMap((base) => tree.named(base)).map((path) => join(tree.project.root, path));
  const mayDefine = (file: string): boolean =>
    definesScript(file, name) ||
    (file.endsWith(".json") ? !parseObject(readText(file) ?? "") : OPEN_ENDED.test(readText(file) ?? ""));
  // A makefile may be generated, but a package.json is not.
  return (manifests.length > 0 || names.includes("package.json")) && !manifests.some(mayDefine);
}

/** Scripts that the project's instructions run and that nothing defines, each once for a file. */
export function findMissingScripts(tree: Tree, files: readonly InstructionFile[]): AuditFinding[] {
  return files.flatMap((file) => {
    const seen = new Set<string>();
    const isWanted = (code: string): boolean => seen.size < MOST_SCRIPTS_PER_FILE && RUNNER.test(code);
    return file.lines.flatMap((line) =>
      commandsIn(line, isWanted).flatMap((command): AuditFinding[] => {
        const name = scriptOf(command) ?? toolOf(command);
        if (!name || seen.has(`${command.program} ${name}`)) return [];
        seen.add(`${command.program} ${name}`);
        const fault = faultOf(tree, command);
        return fault
          ? [{ file: file.path, line: line.number, rule: "missing-script", message: `\`${command.text}\` ${fault}.` }]
          : [];
      }),
    );
  });
}
