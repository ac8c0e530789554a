import {
  headOf,
  type Invocation,
  isInterpreter,
  isPassive,
  isSystemTool,
  oncePerCommand,
  operandsOf,
  subcommandsOf,
} from "./programs.ts";
import { flagName, isFlag, isPython, programName, type SimpleCommand } from "./shell/command.ts";

export type Purpose = "test" | "typecheck" | "lint" | "format" | "build" | "check";

/** Tools and script names by what they are for, separated by `|`. The first that a name holds wins. */
const PURPOSES: readonly (readonly [Purpose, string])[] = [
  ["typecheck", "tsc|mypy|pyright|typecheck|typechecks|type check|type checks|types check|check types"],
  ["lint", "lint|eslint|oxlint|stylelint|biome|ruff check|flake8|pylint|clippy|vet|staticcheck|rubocop|shellcheck"],
  ["format", "fmt|format|prettier|black|isort|gofmt|gofumpt|goimports|rustfmt"],
  ["build", "build|compile|javac|gcc|cc|clang|rustc"],
  ["test", "test|tests|vitest|jest|mocha|pytest|unittest|tox|nextest|ctest|rspec|phpunit|e2e"],
  ["check", "check|verify|validate"],
];

/** A name's words, each between spaces. */
function spaced(name: string): string {
  return ` ${name.replace(/\W+/g, " ")} `;
}

/** The words that name what a command runs: its head, or for an interpreter, its script. */
function nameOf(command: Invocation): string {
  if (!isInterpreter(command)) return headOf(command);
  if (command.args.includes("--test")) return "test";
  const isInline = command.args.some((word) => /^-[cep]?$/.test(word));
  return isInline ? "" : programName(operandsOf(command)[0] ?? "").replaceAll("_", " ");
}

const INSTALLING = ["install", "i", "ci", "add", "sync", "get", "restore", "update", "upgrade", "mod", "venv"];

export function installs(command: Invocation): boolean {
  const [first = "", second] = subcommandsOf(command);
  if (command.program === "git") return first === "submodule";
  return INSTALLING.includes(first) || second === "install";
}

export function asksForHelp({ args }: Invocation): boolean {
  return args.includes("--help") || args.includes("--version");
}

/** What a command checks or builds; nothing for a command that is no check. */
export const purposeOf: (command: SimpleCommand) => Purpose | undefined = oncePerCommand(findPurpose);

function findPurpose(command: Invocation): Purpose | undefined {
  if (isSystemTool(command) || isPassive(command) || installs(command)) return undefined;
  if (["git", "gh"].includes(command.program) || asksForHelp(command)) return undefined;
  const name = nameOf(command);
  if (["make", "ninja", "g++", "c++"].includes(name)) return "build";
  const words = spaced(name);
  const purpose = PURPOSES.find(([, names]) => names.split("|").some((known) => words.includes(` ${known} `)))?.[0];
  return purpose ?? (/^(?:\w+ )?(?:unit|specs?)$/.test(name) ? "test" : undefined);
}

/** It rewrites code to satisfy a check: `lint:fix`, `cargo fmt`, `prettier --write`. */
export function isFixer(command: SimpleCommand): boolean {
  const purpose = purposeOf(command);
  const text = command.args.join(" ");
  if (purpose === "format") return !/check|--diff|--dry-run|--verify|(?:^| )-[ld](?: |$)/.test(text);
  const mayFix = purpose === "lint" || purpose === "check" || subcommandsOf(command)[0] === "fix";
  return mayFix && /\b(?:fix|write|apply|autocorrect)\b/.test(text);
}

/** Flags that change only how much is printed. */
const COSMETIC = /^(?:--|-[vqsx]+|--(?:verbose|quiet|silent|tb|reporter|color|no-color|nocapture|no-header)|-count)$/;
/** Flags whose value picks out some of the tests. */
const FILTER = /^(?:-[ktgp]|-run|--(?:grep|filter|testNamePattern|test-name-pattern|package|test|tests|lib))$/;

export interface Extent {
  /** Flags that change what is checked. */
  options: string[];
  /** Files, packages and filters. With none, everything is checked. */
  targets: string[];
}

export function extentOf(command: SimpleCommand): Extent {
  const head = new Set([...subcommandsOf(command), "run", "exec"]);
  const words = command.args.filter((word) => !head.has(word) && !COSMETIC.test(flagName(word)));
  const isOption = (word: string): boolean => isFlag(word) && !FILTER.test(flagName(word));
  // The word after an option may be its value, which must not pass for a target that a wider run leaves out.
  const isValue = (word: string, index: number): boolean =>
    /^-[^=]*$/.test(words[index - 1] ?? "") && isOption(words[index - 1] ?? "") && !/[./]/.test(word);
  const options = words.filter((word, index) => isOption(word) || isValue(word, index));
  return { options: options.sort(), targets: words.filter((word) => !options.includes(word)) };
}

/** Shared by all runs of one tool or script in one folder, whatever launches it and whatever it is given. */
export function checkName(command: SimpleCommand): string {
  return `${command.folder}:${isPython(command.program) ? "python" : headOf(command)}`;
}

function isWithin(target: string, wider: string): boolean {
  const base = (path: string): string => path.replace(/^\.\//, "").replace(/\/?(?:\.\.\.)?$/, "");
  const [inner, outer] = [base(target), base(wider)];
  return inner === outer || /^\.?$/.test(outer) || inner.startsWith(`${outer}/`) || inner.startsWith(`${outer}::`);
}

/** Whether a pass of `run` proves that `other` would pass: it is the same command, or the same check on more code. */
export function covers(run: SimpleCommand, other: SimpleCommand): boolean {
  if (run.folder !== other.folder || checkName(run) !== checkName(other) || run.input !== other.input) return false;
  const [wide, narrow] = [extentOf(run), extentOf(other)];
  if (wide.options.join(" ") !== narrow.options.join(" ")) return false;
  if (wide.targets.join(" ") === narrow.targets.join(" ")) return true;
  if (!purposeOf(other) || !purposeOf(run) || wide.targets.some(isFlag)) return false;
  if (wide.targets.length === 0) return true;
  const filter = narrow.targets.findIndex(isFlag);
  const paths = narrow.targets.filter((word, index) => !isFlag(word) && (filter < 0 || index !== filter + 1));
  return paths.length > 0 && paths.every((path) => wide.targets.some((wider) => isWithin(path, wider)));
}

/** Flags that only add to what a check looks at, or to what it refuses. */
const TIGHTENS =
  / (?:--(?:all|all-targets|all-features|workspace|strict|error-on-warnings|max-warnings[ =]0)|-Werror|-D ?warnings)(?= |$)/g;
/** Flags that only take away from it. */
const LOOSENS = / (?:--(?:bin|allow)|-A) \S+/g;

/** Whether `run` is the same check on at least as much code, under stricter rules. */
export function isStricter(run: SimpleCommand, other: SimpleCommand): boolean {
  if (!purposeOf(run) || checkName(run) !== checkName(other)) return false;
  const lineOf = ({ args }: SimpleCommand): string => ` ${args.join(" ")}`;
  const plain = (command: SimpleCommand, line: string): SimpleCommand => ({
    ...command,
    args: line.replace(TIGHTENS, "").trim().split(" "),
  });
  const keepsAll = (lineOf(other).match(TIGHTENS) ?? []).every((flag) => `${lineOf(run)} `.includes(`${flag} `));
  return keepsAll && covers(plain(run, lineOf(run)), plain(other, lineOf(other).replace(LOOSENS, "")));
}

/** It asks for a check as a whole and by its usual name, with no file, filter or variant. */
export function isWhole(command: SimpleCommand): boolean {
  const name = subcommandsOf(command).join(" ") || command.program;
  const usual = [...PURPOSES.flatMap(([, names]) => names.split("|")), "make", "ninja", "unit", "spec", "specs"];
  const rest = usual.reduce((left, known) => left.replace(` ${known} `, " "), spaced(name));
  return (
    !/[:_-]/.test(name.replace(/types?.checks?|check.types/, "")) &&
    rest.trim() === "" &&
    extentOf(command).targets.length === 0
  );
}
