import { isFlag, type SimpleCommand, UNKNOWN_FOLDER } from "../evidence/shell/command.ts";
import { type Edit, shellEdits, sidesOf } from "../evidence/shell/edits.ts";
import { type CommandLine, isOutside, parseCommand, resolvePath } from "../evidence/shell/parse.ts";
import type { Event } from "../journal/event.ts";
import type { Milestone } from "../memory/enforce.ts";
import { TREE_FOLDER } from "../project/project.ts";
import { runsCommand } from "./command-match.ts";
import { invocationsOf } from "./invocations.ts";

/** One tool call, as rules see it. The same shape serves a call that is about to happen and one in a journal. */
export interface Action {
  commands: SimpleCommand[];
  /** Those inside the project. */
  edits: Edit[];
  /** The agent is ending its turn. */
  finishes?: boolean;
}

export const FINISHING: Action = { commands: [], edits: [], finishes: true };

const MILESTONE_COMMANDS: readonly (readonly [Milestone, string])[] = [
  ["commit", "git commit"],
  ["push", "git push"],
  ["pr", "gh pr create"],
  ["pr", "glab mr create"],
];

/** Agents make scratch repositories to try things in. What is said of this project's commits does not hold there. */
export function isInAnotherRepository({ program, folder }: SimpleCommand): boolean {
  return program === "git" && folder !== UNKNOWN_FOLDER && isOutside(folder);
}

export function milestoneOf(command: SimpleCommand): Milestone | undefined {
  if (isInAnotherRepository(command)) return undefined;
  const programs = invocationsOf(command).map(({ program }) => program);
  return MILESTONE_COMMANDS.find(
    ([, written]) => programs.some((program) => written.startsWith(`${program} `)) && runsCommand(command, written),
  )?.[0];
}

export function milestonesOf({ commands, finishes }: Action): Milestone[] {
  return finishes ? ["finish"] : commands.flatMap((command) => milestoneOf(command) ?? []);
}

/** Puts in the variables that the line itself sets to plain words, as in `PM=npm; $PM install`. */
function withVariables(line: CommandLine, root: string): SimpleCommand[] {
  const commands = parseCommand(line, root);
  if (line.shell || !line.command.includes("$")) return commands;
  const assignments = commands.flatMap(({ program, env, args }) =>
    program === ":" ? env : program === "export" ? args : [],
  );
  const values = new Map(
    assignments.flatMap((assignment) => {
      const [, name, , value] = /^(\w+)=(["']?)([\w @%+=:,./-]*)\2$/.exec(assignment) ?? [];
      return name && value !== undefined ? [[name, value] as const] : [];
    }),
  );
  const command = line.command.replace(
    /\$(?:(\w+)|\{(\w+)\})/g,
    (use, bare, braced) => values.get(bare ?? braced) ?? use,
  );
  return command === line.command ? commands : parseCommand({ ...line, command }, root);
}

function withEvaluated(command: SimpleCommand, root: string): SimpleCommand[] {
  if (command.program !== "eval" || command.args.some(isFlag)) return [command];
  return parseCommand({ command: command.args.join(" "), cwd: command.folder }, root);
}

/** `git -C FOLDER` works in that folder, which may be another repository. */
function withGitFolder(command: SimpleCommand, root: string): SimpleCommand {
  const [flag, folder] = command.args;
  const isMoved = command.program === "git" && flag === "-C" && folder;
  return isMoved ? { ...command, folder: resolvePath(command.folder, folder, root) } : command;
}

/** Records quote what they forbid, so our own files are left out. */
export function isCode({ path }: Edit): boolean {
  return !isOutside(path) && !path.startsWith(`${TREE_FOLDER}/`);
}

export function commandAction(line: CommandLine, root: string): Action {
  const commands = withVariables(line, root)
    .flatMap((command) => withEvaluated(command, root))
    .map((command) => withGitFolder(command, root));
  return { commands, edits: shellEdits(commands, root).filter(isCode) };
}

export function editAction(edits: readonly Edit[]): Action {
  return { commands: [], edits: edits.filter(isCode) };
}

/** What a step of a journal did. A command that the user refused counts, since the agent tried it. */
export function actionOf(event: Event, root: string): Action | undefined {
  if (event.kind === "command") return event.status === "not-run" ? undefined : commandAction(event, root);
  if (event.kind === "edit") return editAction(event.paths.map((path) => ({ path, ...sidesOf(event.diff ?? "") })));
  if (event.kind === "feedback" && event.paths) return editAction(event.paths.map((path) => ({ path })));
  return event.kind === "turn-end" && !event.agent ? FINISHING : undefined;
}
