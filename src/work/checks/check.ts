import { checkName, covers, extentOf, isFixer, type Purpose, purposeOf } from "../../evidence/checks.ts";
import { isInterpreter, subcommandsOf } from "../../evidence/programs.ts";
import { type SimpleCommand, UNKNOWN_FOLDER } from "../../evidence/shell/command.ts";
import { parseCommand } from "../../evidence/shell/parse.ts";
import { isAbsolutePath } from "../../project/paths.ts";

/** A command that says whether the code is sound. */
export interface Check {
  /** As it can be run again from the root. */
  command: string;
  /** Shared by all runs of one tool or script in one folder. */
  name: string;
  /** Equal for spellings of one run, such as `npm test` and `npm run test --silent`. */
  key: string;
  kind: Purpose;
  /** It picks out some files, tests or packages. */
  narrow: boolean;
  folder: string;
}

/** With one of these, nothing is checked, or it never ends. */
const NOT_A_RUN =
  /^(?:--?(?:init|list|listTests|list-tests|collect-only|co|dry-run|no-run|showConfig)|(?:--|.*:)?watch)$/;
const PICKS_A_PART =
  /^(?:-[mwFC]|-short|-Dtest|--(?:workspace=|(?:project|prefix|dir|cwd|shard|changed|onlyChanged|lf|last-failed|deselect|ignore|exclude|skip|doc|bin|testPathPatterns?)(?:=|$)))/;
const EVERYTHING = /^(?:\.\/)?(?:\.|\.\.\.|(?:run[-_]?)?tests?(?:\.\w+)?|spec|src|discover)?\/?$/;
/** Any other last word of `npm run test:unit` or `jest cart` names a part. */
const WHOLE_SUITE = /^(?:run|tests?(?::(?:all|ci|run|cov|coverage))?|vitest|jest|mocha|pytest|rspec|discover)$/;

/** The check that a command is, if it is one of this project's. */
export function checkOf(command: SimpleCommand): Check | undefined {
  const { args, text, folder } = command;
  const kind = purposeOf(command);
  const isElsewhere = folder === UNKNOWN_FOLDER || isAbsolutePath(folder) || /^(?:~|\.\.)/.test(folder);
  if (!kind || isElsewhere || isFixer(command) || args.some((word) => NOT_A_RUN.test(word))) return undefined;
  const { options, targets } = extentOf(command);
  const isSetting = (word: string): boolean =>
    (word === "--test" && isInterpreter(command)) ||
    /^--(?:reporter|tb|color)$/.test(args[args.indexOf(word) - 1] ?? "");
  const name = checkName(command);
  return {
    command: folder === "." ? text : `cd ${/\s/.test(folder) ? JSON.stringify(folder) : folder} && ${text}`,
    name,
    key: [name, ...options, ...targets].join(" "),
    kind,
    narrow:
      targets.some((word) => !EVERYTHING.test(word) && !isSetting(word)) ||
      options.some((word) => PICKS_A_PART.test(word)) ||
      (kind === "test" && !WHOLE_SUITE.test(subcommandsOf(command).at(-1) ?? "run")),
    folder,
  };
}

export function checksIn(command: string, cwd?: string): Check[] {
  return parseCommand({ command, cwd }).flatMap((simple) => checkOf(simple) ?? []);
}

/** Whether a pass of one check is a pass of the other. A narrower run never stands for a wider one. */
export function includes(run: Check, wanted: Check): boolean {
  if (run.key === wanted.key) return true;
  if (run.name !== wanted.name) return false;
  const [wide, narrow] = [run, wanted].map(({ command }) => parseCommand({ command }).at(-1));
  return wide !== undefined && narrow !== undefined && covers(wide, narrow);
}
