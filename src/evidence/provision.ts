import { installs } from "./checks.ts";
import { headOf, type Invocation, operandsOf } from "./programs.ts";
import { programName, type SimpleCommand } from "./shell/command.ts";

// Commands that may give the machine a program, or give a program more words.

const SYSTEM_MANAGERS = /^(?:apt|apt-get|apk|dnf|yum|zypper|brew|port|snap|winget|choco|scoop)$/;

const SELECTS_TOOLS =
  /^corepack (?:enable|prepare|use)\b|^rustup (?!run)|^(?:mise|asdf|pyenv|rbenv|volta) (?:use|set|global|local|pin)\b|^\w+ link$/;

/** A downloaded script that is piped to a shell, or one that is named for installing. */
function runsInstaller({ program, args, joint }: SimpleCommand): boolean {
  const isShell = /^(?:ba|z)?sh$/.test(program);
  return (isShell && joint === "|") || /^install\b.*\.sh$/.test(isShell ? programName(args[0] ?? "") : program);
}

/** It may bring any program, under a name that it does not give: `ripgrep` brings `rg`. */
export function equipsMachine(command: SimpleCommand): boolean {
  if (SYSTEM_MANAGERS.test(command.program)) return command.args.some((word) => word === "install" || word === "add");
  return runsInstaller(command) || SELECTS_TOOLS.test(headOf(command));
}

export function provisions(command: SimpleCommand): boolean {
  return installs(command) || equipsMachine(command);
}

/** The files that its arguments tell it to make. */
export function pathsMadeBy(command: Invocation): string[] {
  const { program, args } = command;
  if (/^(?:mkdir|touch|cp|mv|ln|chmod|tee|install)$/.test(program)) return operandsOf(command);
  const output = args.indexOf("-o");
  return output < 0 ? [] : args.slice(output + 1, output + 2);
}
