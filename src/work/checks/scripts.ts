import { join } from "node:path";
import { subcommandsOf } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import { parseCommand } from "../../evidence/shell/parse.ts";
import { selectsPackage } from "../../evidence/whole-command.ts";
import { readText } from "../../project/files.ts";
import { asObject, asStrings, parseObject } from "../../project/json.ts";
import type { Project } from "../../project/project.ts";
import { shellWord } from "../../project/shell-words.ts";
import type { Check } from "./check.ts";

const MOST_NESTED_SCRIPTS = 4;
const MANAGERS_OWN_FLAG = /^(?:--|-s|--silent|--if-present)$/;

function runsScript({ program, args }: SimpleCommand): boolean {
  return ["npm", "pnpm", "yarn"].includes(program) || (program === "bun" && args[0] === "run");
}

function expand(project: Project, command: SimpleCommand, depth: number): SimpleCommand[] | undefined {
  if (!runsScript(command)) return [command];
  const [name = ""] = subcommandsOf(command);
  const picksPackages = command.args.some(
    (word) => word === "-ws" || (selectsPackage(word) && !MANAGERS_OWN_FLAG.test(word)),
  );
  const scripts = asObject(parseObject(readText(join(project.root, command.folder, "package.json")) ?? "")?.scripts);
  if (picksPackages || depth > MOST_NESTED_SCRIPTS || typeof scripts[name] !== "string") return undefined;
  const passedOn = command.args.slice(command.args.indexOf(name) + 1).filter((word) => !MANAGERS_OWN_FLAG.test(word));
  const main = [scripts[name], ...passedOn.map(shellWord)].join(" ");
  const line = asStrings([scripts[`pre${name}`], main, scripts[`post${name}`]]).join(" && ");
  const steps = parseCommand({ command: line, cwd: command.folder }).map((step) => expand(project, step, depth + 1));
  return steps.every((step) => step !== undefined) ? steps.flat() : undefined;
}

/** What a check really runs, with package scripts opened. Undefined for a script that is missing, or spans packages. */
export function stepsOf(project: Project, { command }: Check): SimpleCommand[] | undefined {
  const last = parseCommand({ command }).at(-1);
  return last && expand(project, last, 0);
}
