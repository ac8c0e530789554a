import { installs } from "../../../evidence/checks.ts";
import type { SimpleCommand } from "../../../evidence/shell/command.ts";
import { covers } from "../../../memory/anchors.ts";
import type { Store } from "../../../memory/store.ts";
import { isAbsolutePath } from "../../../project/paths.ts";
import { familyOf } from "../../../work/rules/families.ts";
import { type Locked, lockedManagers, lockedTestRunner } from "../../../work/rules/lock-files.ts";
import { rulesAbout, type StatedRule, spellingsOf } from "../../../work/rules/stated.ts";
import type { Candidate } from "../../candidate.ts";
import { provenance } from "../../record-candidate.ts";

/** What an agent reaches for when nothing tells it otherwise. */
const HABIT: Partial<Record<Locked["family"], string>> = { node: "npm", python: "pip" };

function lockedLine({ use, file }: Locked, not: string): Candidate {
  const body = `use \`${use}\`, not \`${not}\``;
  return {
    kind: "lock-file",
    body,
    basis: "inferred",
    attribution: `inferred from ${file}`,
    terms: [use, not],
    id: `locked:${use}:${not}`,
  };
}

/** The user's word outranks a lock file, and is delivered with the other records. */
function isSettled(rules: readonly StatedRule[], tool: string): boolean {
  return rules.some(({ use, not }) => use === tool || not === tool);
}

export function lockFileBrief(store: Store): Candidate[] {
  return lockedManagers(store.project).flatMap((locked) => {
    const habit = HABIT[locked.family];
    return habit && habit !== locked.use && !isSettled(rulesAbout(store, [habit]), habit)
      ? lockedLine(locked, habit)
      : [];
  });
}

function lockFileAdvice(store: Store, command: SimpleCommand, tool: string): Candidate[] {
  const { folder, args } = command;
  const family = familyOf(tool);
  // Another manager runs a script well enough; it is installing that leaves a second lock file behind.
  const isInstall =
    (installs(command) || args.length === 0) && !args.some((word) => /^(?:-g|--global|--user)$/.test(word));
  if (!family || isAbsolutePath(folder) || /^[~?]|^\.\./.test(folder) || (HABIT[family] && !isInstall)) return [];
  const locked = [...new Set([folder, "."])]
    .flatMap((place) =>
      HABIT[family] ? lockedManagers(store.project, place) : (lockedTestRunner(store.project, place) ?? []),
    )
    .find((candidate) => candidate.family === family);
  return locked && locked.use !== tool && !args.includes(locked.use) ? [lockedLine(locked, tool)] : [];
}

/** "Use X, not Y" for a command that would succeed all the same. */
export function toolRuleLines(store: Store, command: SimpleCommand): Candidate[] {
  const spellings = spellingsOf(command);
  const rules = rulesAbout(store, spellings);
  const runs = (tool: string): boolean => spellings.some((spelling) => `${spelling} `.startsWith(`${tool} `));
  const applies = ({ use, not, record }: StatedRule): boolean =>
    runs(not) &&
    // `pip install uv` is how the right tool is got.
    !(use.startsWith(not) ? runs(use) : command.args.includes(use) || runs(use)) &&
    covers(record.applies?.folder ?? ".", command.folder) &&
    (record.paths.length === 0 || record.paths.some(({ path }) => covers(path, command.folder)));
  const broken = rules.filter(applies).map(
    ({ use, not, record, standing }): Candidate => ({
      ...provenance(record, standing),
      kind: "rule",
      body: `use \`${use}\`, not \`${not}\``,
      terms: [use, not],
      deny: record.basis === "user" && record.origin === "here" && standing.state === "current",
    }),
  );
  if (broken.length > 0) return broken;
  const tools = new Set(spellings.map((spelling) => spelling.split(" ", 1)[0] ?? ""));
  return [...tools].flatMap((tool) => (isSettled(rules, tool) ? [] : lockFileAdvice(store, command, tool)));
}
