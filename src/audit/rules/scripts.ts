import { join } from "node:path";
import { subcommandsOf } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { definesScript, manifestsOf } from "../../failures/probe.ts";
import { readText } from "../../project/files.ts";
import type { AuditFinding } from "../finding.ts";
import type { InstructionFile } from "../loads.ts";
import { commandsIn } from "../mentions.ts";
import type { Tree } from "../tree.ts";

/** A runner with its script, or with the rest of the code where the script does not come next. */
const RUNNER = /\b(?:npm|pnpm|yarn|bun|make|just)\s+(?:run\s+)?(?:[a-z][\w:-]*(?![^\s;&|])|.*)/g;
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

function scriptOf(command: SimpleCommand): string | undefined {
  const { program, args, folder } = command;
  const [name] = subcommandsOf(command);
  if (!name || args.includes("--if-present")) return undefined;
  if (program === "make" || program === "just") {
    if (folder !== "." || args.some((word) => ENGLISH.test(word) || OTHER_FILE.test(word))) return undefined;
    return args[0] === "run" ? "run" : name;
  }
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  const isRun = args.includes("run") || args.includes("run-script");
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
    definesScript(file, name) || (!file.endsWith(".json") && OPEN_ENDED.test(readText(file) ?? ""));
  // A makefile may be generated, but a package.json is not.
  return (manifests.length > 0 || names.includes("package.json")) && !manifests.some(mayDefine);
}

/** Scripts that the project's instructions run and that nothing defines, each once for a file. */
export function findMissingScripts(tree: Tree, files: readonly InstructionFile[]): AuditFinding[] {
  return files.flatMap((file) => {
    const seen = new Set<string>();
    const mayBeNew = (code: string): boolean =>
      seen.size < MOST_SCRIPTS_PER_FILE &&
      (code.match(RUNNER) ?? []).some((start) => !seen.has(start.replace(" run ", " ")));
    return file.lines.flatMap((line) =>
      commandsIn(line, mayBeNew).flatMap((command): AuditFinding[] => {
        const { program } = command;
        const name = scriptOf(command);
        if (!name || seen.has(`${program} ${name}`)) return [];
        seen.add(`${program} ${name}`);
        if (!isMissing(tree, program, name)) return [];
        const message = `\`${command.text}\` cannot work: no ${manifestsOf(program)[0]} defines "${name}".`;
        return [{ file: file.path, line: line.number, rule: "missing-script", message }];
      }),
    );
  });
}
