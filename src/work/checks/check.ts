import { checkName, covers, extentOf, isFixer, type Purpose, purposeOf } from "../../evidence/checks.ts";
import { isInterpreter, SCRIPT_RUNNERS, subcommandsOf } from "../../evidence/programs.ts";
import { flagName, type SimpleCommand } from "../../evidence/shell/command.ts";
import { isOutside, parseCommand, resolvePath } from "../../evidence/shell/parse.ts";

/** A command that says whether the code is sound. */
export interface Check {
  /** As it can be run again from the root. */
  command: string;
  /** Shared by all runs of one tool or script in one folder. */
  name: string;
  /** Equal for spellings of one run, such as `npm test` and `npm run test --silent`. */
  key: string;
  kind: Purpose;
  /** It picks out some files, tests or packages, or has a setting that may. */
  narrow: boolean;
  /** It is narrow by its name, as `test:unit` is. */
  namesPart?: boolean;
  /** Variables and the like that may change what it checks. */
  settings?: string;
  folder: string;
}

/** With one of these, nothing is checked, or it never ends. */
const NOT_A_RUN =
  /^(?:--?(?:init|list|listTests|list-tests|collect-only|co|dry-run|no-run|showConfig|exit-zero|h)|(?:--|.*:)?watch)$/;
/** With one of these, `make` runs nothing or passes over errors. */
const MAKE_NEVER_FAILS = /^-[a-z]*[nqti][a-z]*$|^--(?:just-print|recon|question|touch|ignore-errors)$/;
const PICKS_A_PART =
  /^(?:-[mwFC]|-short|-Dtest|--(?:workspace=|(?:project|prefix|dir|cwd|root|rootdir|directory|manifest-path|test-only|test-skip-pattern|shard|changed|onlyChanged|lf|last-failed|deselect|ignore|exclude|skip|doc|bin|testPathPatterns?)(?:=|$)))/;
const EVERYTHING = /^(?:\.\/)?(?:\.|\.\.\.|(?:run[-_]?)?tests?(?:\.\w+)?|spec|src|discover)?\/?$/;
/** Any other last word of `npm run test:unit` or `jest cart` names a part. */
const WHOLE_SUITE = /^(?:run|tests?(?::(?:all|ci|run|cov|coverage))?|vitest|jest|mocha|pytest|rspec|discover)$/;

const PICKS_FOLDER = /^(?:-C|--(?:prefix|dir|cwd|chdir|directory|project|root|rootdir|manifest-path|workspace))$/;
/** The value of such a flag is no code to check, even when it is a path. */
const NAMES_NO_CODE =
  /^-.*(?:out|report|cache|te?mp|log|xml|profile|target|grep|name|pattern|python)|^-(?:[otkg]|run)$/i;
/** They change how a run is shown, or where it finds and keeps its tools' files. */
const HARMLESS_VARIABLE =
  /^(?:CI|\w*COLORS?|TERM|LANG|LC_ALL|RUST_BACKTRACE|PYTHON(?:UNBUFFERED|DONTWRITEBYTECODE)|NODE_NO_WARNINGS|TMPDIR|(?:PYTHON)?PATH|\w*HOME|\w*CACHE(?:_DIR)?|CARGO_TARGET_DIR)=/i;
const CHOOSES_TOOLS = /\b(?:activate(?:\.\w+)?|nvm\.sh|\.cargo\/env)\b|^\w+ use /;

/** Whether it runs in another project, or is pointed at one: `npm --prefix ../other test`. */
function reachesOutside({ words, folder }: SimpleCommand, root: string | undefined): boolean {
  const isElsewhere = (word: string, index: number): boolean => {
    const [, flag = words[index - 1] ?? "", path = word] = /^(--[\w-]+(?==)|-C(?=.))=?(.*)/.exec(word) ?? [];
    // Tools are installed anywhere, and `//...` and `/p:Name` are no paths.
    const isPath = /^(?:\.\.(?:\/|$)|~|\/(?!\/|\w+:)|[a-z]:[\\/])|\/\.\.(?:\/|$)/i.test(path) && !/bin\//.test(path);
    const namesCode = PICKS_FOLDER.test(flag) || (isPath && !NAMES_NO_CODE.test(flag));
    return namesCode && isOutside(resolvePath(folder, path, root));
  };
  return isOutside(folder) || words.some(isElsewhere);
}

/** What was set up for it that may change what it checks: `SKIP=1`, `source .env`, `env -C api`. */
function settingsOf({ env, preamble, words, args }: SimpleCommand): string[] {
  const launcher = words.slice(0, words.length - args.length);
  const steersLauncher = launcher.some((word) => PICKS_FOLDER.test(flagName(word)) || /^-[Cwui]|^--package/.test(word));
  return [
    ...env.filter((variable) => !HARMLESS_VARIABLE.test(variable)),
    ...preamble.filter((line) => !CHOOSES_TOOLS.test(line) && !/^export \w+=/.test(line)),
    ...(steersLauncher ? launcher : []),
  ];
}

/** The check that a command is, if it is one of this project's. With the root, absolute paths inside it are understood. */
export function checkOf(command: SimpleCommand, root?: string): Check | undefined {
  const { args, text, folder } = command;
  const kind = purposeOf(command);
  const checksNothing = (word: string): boolean =>
    NOT_A_RUN.test(word) || (command.program === "make" && MAKE_NEVER_FAILS.test(word));
  if (!kind || isFixer(command) || args.some(checksNothing) || reachesOutside(command, root)) return undefined;
  const { options, targets } = extentOf(command);
  const isSetting = (word: string): boolean =>
    (word === "--test" && isInterpreter(command)) ||
    /^--(?:reporter|tb|color)$/.test(args[args.indexOf(word) - 1] ?? "");
  const name = checkName(command);
  const settings = settingsOf(command).join(" ") || undefined;
  const setUp = settings ? command.preamble.filter((line) => !CHOOSES_TOOLS.test(line)) : [];
  const move = folder === "." ? [] : [`cd ${/\s/.test(folder) ? JSON.stringify(folder) : folder}`];
  const namesPart = kind === "test" && !WHOLE_SUITE.test(subcommandsOf(command).at(-1) ?? "run");
  return {
    command: [...move, ...setUp, text].join(" && "),
    name,
    key: [name, ...options, ...targets].concat(settings ?? []).join(" "),
    kind,
    narrow:
      targets.some((word) => !EVERYTHING.test(word) && !isSetting(word)) ||
      options.some((word) => PICKS_A_PART.test(word)) ||
      namesPart ||
      settings !== undefined,
    namesPart: (namesPart && SCRIPT_RUNNERS.has(command.program)) || undefined,
    settings,
    folder,
  };
}

export function checksIn(command: string, cwd?: string): Check[] {
  return parseCommand({ command, cwd }).flatMap((simple) => checkOf(simple) ?? []);
}

/** Whether a pass of one check is a pass of the other. A narrower run never stands for a wider one. */
export function includes(run: Check, wanted: Check): boolean {
  if (run.key === wanted.key) return true;
  if (run.name !== wanted.name || run.settings !== wanted.settings) return false;
  const [wide, narrow] = [run, wanted].map(({ command }) => parseCommand({ command }).at(-1));
  return wide !== undefined && narrow !== undefined && covers(wide, narrow);
}
