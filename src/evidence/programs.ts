import { isFlag, isPython, programName, type SimpleCommand } from "./shell/command.ts";
import { changesFolder } from "./shell/parse.ts";

// What common programs do, as far as that bears on reading their results.

export type Invocation = Pick<SimpleCommand, "program" | "args">;

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

const SEARCHERS = names("grep egrep fgrep zgrep rg ag ack findstr select-string");
const VIEWERS = names(`cat bat head tail less more nl tac sed awk cut tr sort uniq wc tee column jq yq xxd od hexdump
  strings diff cmp comm ls tree find fd stat file du df pwd echo printf date env printenv which whereis type command ps
  pgrep lsof readlink realpath basename dirname curl journalctl dir get-content get-childitem select-object write-host
  write-output out-string test-path`);
const BUILT_INS = names("export unset set true false : sleep wait exit test [ [[ popd read local trap");
const FILE_TOOLS = names("cp mv rm mkdir rmdir touch ln chmod chown tar unzip xargs kill pkill killall");
const VIEWING_SUBCOMMANDS = names(
  "log logs show status view list ls-files ls-tree blame rev-parse describe read api metadata info search help version",
);

export const SCRIPT_RUNNERS: ReadonlySet<string> = names("npm pnpm yarn bun deno composer mise make just task rake");
export const NETWORK_CLIENTS: ReadonlySet<string> = names("gh glab aws gcloud az kubectl");
const STARTS_SCRIPT = names("run run-script exec");
const INTERPRETERS = names("node tsx ts-node ruby perl php sh bash zsh");

/** Launchers that do not change where a program is looked for. */
const TRANSPARENT = names("env time nice nohup exec command stdbuf timeout gtimeout");

/** Tools whose arguments are files, so that `src` is no subcommand of theirs. */
const FLAT = names(`pytest unittest jest mocha mypy pyright tsc eslint prettier black isort flake8 pylint rspec rubocop
  gcc g++ cc clang clang++ javac rustc gofmt shellcheck phpunit ssh scp rsync wget open`);
/** Tools with one level of subcommands, which flags may precede. */
const ONE_LEVEL = names("git go cargo pip pip3 ruff biome vitest mvn mvnw gradle gradlew dotnet docker podman");

/** Their subcommands that have subcommands of their own. */
const GROUPS = names("stash worktree remote submodule mod tool compose image container volume network buildx system");

/** Flags that come before a subcommand and take a value. */
const LEADING_VALUED = names(
  "-C -c -R --repo --prefix --dir --cwd --filter -F -w --workspace -f --file --profile --env-file --project-name",
);

export function isSearch({ program }: Invocation): boolean {
  return SEARCHERS.has(program.toLowerCase());
}

/** It only asks whether a file is there, or what it holds. That it is not there is an answer. */
export function isProbe(command: Invocation): boolean {
  return isSystemTool(command) && isPassive(command) && !isSearch(command);
}

/** It is a `head` that was given more lines than it let through, or may have been. */
export function cutsEnd({ program, args }: Invocation, output: string): boolean {
  return program === "head" && output.trimEnd().split("\n").length >= Number(/\d+/.exec(args.join(" ")) ?? 10);
}

export function isInterpreter({ program }: Invocation): boolean {
  return INTERPRETERS.has(program) || isPython(program);
}

/** It comes with the operating system, so its flags differ between machines and not between projects. */
export function isSystemTool(command: Invocation): boolean {
  const name = command.program.toLowerCase();
  return SEARCHERS.has(name) || VIEWERS.has(name) || BUILT_INS.has(name) || FILE_TOOLS.has(name);
}

export function isWidelyKnown(command: Invocation): boolean {
  return isSystemTool(command) || [ONE_LEVEL, FLAT, NETWORK_CLIENTS].some((tools) => tools.has(command.program));
}

export function operandsOf({ args }: Invocation): string[] {
  return args.filter((word) => !isFlag(word));
}

/** For what is asked of a command many times over. Its copies share its list of arguments. */
export function oncePerCommand<Answer>(ask: (command: Invocation) => Answer): (command: Invocation) => Answer {
  const known = new WeakMap<Invocation["args"], Answer>();
  return (command) => {
    if (!known.has(command.args)) known.set(command.args, ask(command));
    return known.get(command.args) as Answer;
  };
}

/** The words that choose what a program does: `pr diff` for `gh pr diff 12`. The `run` or `exec` before a script is left out. */
export const subcommandsOf: (command: Invocation) => readonly string[] = oncePerCommand(findSubcommands);

function findSubcommands(command: Invocation): string[] {
  const { program, args } = command;
  if (isSystemTool(command) || isInterpreter(command) || changesFolder(command) || FLAT.has(program)) return [];
  const hasOneLevel = SCRIPT_RUNNERS.has(program) || ONE_LEVEL.has(program);
  const found: string[] = [];
  for (let index = 0; index < args.length && found.length < 2; index++) {
    const word = args[index] ?? "";
    const mayLead = found.length === 0 || found[0] === "compose";
    if (isFlag(word) && mayLead && (hasOneLevel || LEADING_VALUED.has(word))) index += LEADING_VALUED.has(word) ? 1 : 0;
    else if (!/^:?[A-Za-z][\w:-]*$/.test(word)) break;
    else if (found.length > 0 || !SCRIPT_RUNNERS.has(program) || !STARTS_SCRIPT.has(word)) found.push(word);
  }
  const isGroup = GROUPS.has(found[0] ?? "");
  return hasOneLevel && !isGroup ? found.slice(0, 1) : found;
}

/** The program and its subcommands. */
export function headOf(command: Invocation): string {
  return subcommandsOf(command).reduce((head, word) => `${head} ${word}`, command.program);
}

/** It hands some of its words to a container or another machine, which has its own programs and files. */
export function runsElsewhere(command: Invocation): boolean {
  return /^(?:ssh|(?:docker|podman|kubectl|docker-compose)(?: compose)? (?:exec|run|build))\b/.test(headOf(command));
}

/** The program with what decides where it is found: `uv run pytest`, `python3 -m pytest`, `.venv/bin/pytest`. */
export function launchOf({ words, args, wrappers }: SimpleCommand): string {
  if (wrappers.length === 0) return words[0] ?? "";
  const python = words.find((word) => isPython(programName(word)));
  const launchers = wrappers
    .filter((name) => !TRANSPARENT.has(name))
    .map((name) => (name === "python -m" ? `${python} -m` : name));
  return [...launchers, words[words.length - args.length - 1]].join(" ");
}

/** Its operands, without the words that choose what it does. */
export function targetsOf(command: Invocation): string[] {
  const head = subcommandsOf(command);
  return operandsOf(command).filter((word) => !STARTS_SCRIPT.has(word) && !head.includes(word));
}

export function editsInPlace({ program, args }: Invocation): boolean {
  return ["sed", "gsed", "perl"].includes(program) && args.some((word) => /^-[a-z]{0,3}i|^--in-place/.test(word));
}

/** It only shows or arranges things. An error in what it prints is someone else's, as in `cat build.log`. */
export function isPassive(command: Invocation): boolean {
  const name = command.program.toLowerCase();
  if (SEARCHERS.has(name) || BUILT_INS.has(name) || changesFolder(command)) return true;
  if (VIEWERS.has(name)) return !editsInPlace(command);
  const words = name === "xargs" ? operandsOf(command).slice(0, 1) : subcommandsOf(command);
  return words.some((word) => VIEWING_SUBCOMMANDS.has(word) || SEARCHERS.has(word) || VIEWERS.has(word));
}

/** Commands that answer a question with their exit status. */
const QUESTION =
  /^(?:diff|cmp|test|\[\[?|which|type|command|hash|pgrep|pkill|killall|lsof|false|git (?:grep|diff|diff-index|check-ignore|merge-base|config|show-ref|rev-parse|ls-files)|(?:npm|pnpm|yarn) (?:outdated|ls|list)|gh pr checks)$/;

/** Whether this exit status is an answer, such as "no match", and not a failure. */
export function isBenignExit(command: SimpleCommand, exitCode: number | undefined): boolean {
  const head = headOf(command);
  if (head === "gh pr checks" && exitCode === 8) return true;
  // Whoever silences a look at something expects that it may not be there.
  if (command.muted && (isPassive(command) || command.program === "kill")) return true;
  const searches = isSearch(command) || (isPassive(command) && command.args.some((word) => SEARCHERS.has(word)));
  if (command.program === "xargs" && exitCode === 123) return searches;
  return (exitCode ?? 1) === 1 && (searches || QUESTION.test(head));
}
