import { join, posix } from "node:path";
import { subcommandsOf } from "../../../evidence/programs.ts";
import type { SimpleCommand } from "../../../evidence/shell/command.ts";
import { definesScript, manifestsOf } from "../../../memory/failures/probe.ts";
import { readText } from "../../../project/files.ts";
import type { AuditFinding } from "../finding.ts";
import type { InstructionFile } from "../loads.ts";
import { commandsIn } from "../mentions.ts";
import type { Tree } from "../tree.ts";

const RUNNER = /\b(?:npm|pnpm|yarn|bun|make|just)\s/;
/** Without `run`, a package manager's first word may be its own command or an installed program. These are neither. */
const SURELY_A_SCRIPT = /:|^(?:test|start|build|dev|lint|format|typecheck|e2e)$/;
/** A makefile or justfile with any of these has targets that its text does not spell out. */
const OPEN_ENDED = /^(?:-?include |import |mod |\S{0,80}[%$]\S{0,80}:(?!=))/m;

function scriptOf(command: SimpleCommand): string | undefined {
  const { program, args } = command;
  const [name] = subcommandsOf(command);
  if (!name || args.includes("--if-present")) return undefined;
  if (program === "make" || program === "just") return name;
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(program)) return undefined;
  if (args.includes("run") || args.includes("run-script")) return name;
  return SURELY_A_SCRIPT.test(name) && !(program === "bun" && /^(?:test|build)$/.test(name)) ? name : undefined;
}

/** Instructions seldom say in which package to run a script, so any manifest in the repository may define it. */
function isMissing(tree: Tree, program: string, name: string): boolean {
  const names = manifestsOf(program);
  const manifests = tree.files
    .filter((path) => names.includes(posix.basename(path)) && tree.has(path))
    .map((path) => join(tree.project.root, path));
  const mayDefine = (file: string): boolean =>
    definesScript(file, name) || (!file.endsWith(".json") && OPEN_ENDED.test(readText(file) ?? ""));
  // A makefile may be generated, but a package.json is not.
  return (manifests.length > 0 || names.includes("package.json")) && !manifests.some(mayDefine);
}

export function findMissingScripts(tree: Tree, files: readonly InstructionFile[]): AuditFinding[] {
  return files.flatMap((file) => {
    const seen = new Set<string>();
    return file.lines.flatMap((line) =>
      commandsIn(line, (code) => RUNNER.test(code)).flatMap((command): AuditFinding[] => {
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
