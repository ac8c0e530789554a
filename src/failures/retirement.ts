import { installs, purposeOf } from "../evidence/checks.ts";
import { provesOver } from "../evidence/episodes/follow.ts";
import { condense } from "../evidence/episodes/sighting.ts";
import { looksElsewhere, marksOf } from "../evidence/episodes/workaround.ts";
import { type RanCommand, type Run, wasAccepted } from "../evidence/outcome.ts";
import {
  editsInPlace,
  headOf,
  isPassive,
  isWidelyKnown,
  operandsOf,
  subcommandsOf,
  targetsOf,
} from "../evidence/programs.ts";
import { equipsMachine, pathsMadeBy, provisions } from "../evidence/provision.ts";
import { resolvePath } from "../evidence/shell/parse.ts";
import { hasTrigger, ROLES, triggersOf } from "../evidence/triggers.ts";
import { logsIn } from "../evidence/whole-command.ts";
import type { CommandEvent, EditEvent } from "../journal/event.ts";
import { pathsDownTo } from "../project/paths.ts";
import type { Failure } from "./failure.ts";
import { type Entry, recordEnd, retire } from "./ledger.ts";
import { isOfOtherSandbox, walksInto } from "./reach.ts";
import { disproveRecords } from "./records.ts";
import { failuresByKeys, passKey, runKey } from "./tables.ts";

// How any session, not only the one that met it, shows that a failure is over.

const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|deno\.jsonc?|\.?mise\.toml|(?:gnu)?makefile|justfile|taskfile\.ya?ml|rakefile)$/;

/** The keys of the traps that wait for one of these paths, or for a folder above one. */
function needsKeys(paths: readonly string[]): string[] {
  return paths.flatMap(pathsDownTo).map((path) => `needs:${path}`);
}

function retireWhere(entry: Entry, keys: string[], isOver: (failure: Failure) => boolean = () => true): void {
  const watched = keys.filter((key) => entry.watched.has(key));
  if (watched.length === 0) return;
  for (const failure of failuresByKeys(entry.store, watched)) if (isOver(failure)) retire(entry, failure);
}

function retireByPaths(entry: Entry, paths: readonly string[]): void {
  retireWhere(entry, needsKeys(paths));
  if (paths.some((path) => path.endsWith(".gitignore"))) retireWhere(entry, ["lacks:ignored"]);
}

/** An edit can teach the project's own program a word, or declare a flag for a tool that takes plug-ins. */
function retireByCode(entry: Entry, diff: string): void {
  const adds = (text: string): boolean =>
    diff.split("\n").some((line) => line.startsWith("+") && line.toLowerCase().includes(text.toLowerCase()));
  retireWhere(entry, ["lacks:code"], ({ trigger }) => adds(trigger.word.replace(/^-+/, "").split("-")[0] ?? ""));
  if (!diff.includes("--")) return;
  retireWhere(
    entry,
    ["lacks:flag"],
    ({ trigger: { word }, command }) =>
      word.startsWith("--") &&
      (!isWidelyKnown(command) || purposeOf(command) === "test") &&
      ['"', "'", ", "].some((start) => adds(start + word)),
  );
}

export function retireByEdit(entry: Entry, { paths, diff }: EditEvent): void {
  retireByPaths(entry, paths);
  if (diff) retireByCode(entry, diff);
  if (!paths.some((path) => MANIFEST.test(path.toLowerCase()))) return;
  const defines = (word: string): boolean =>
    new RegExp(`^\\+\\W*(?:tasks\\W+)?${word}["'\\]]*[:\\]]`, "m").test(diff ?? "");
  retireWhere(entry, ["lacks:script"], ({ trigger }) => defines(trigger.word));
}

function mayCreateBranch(git: RanCommand, name: string): boolean {
  const head = headOf(git);
  if (/^git (?:fetch|pull|push)$/.test(head) && name.startsWith("origin/")) return true;
  return /^git (?:branch|checkout|switch|fetch)$/.test(head) && git.args.some((word) => word.endsWith(name));
}

/** A plug-in or a newer version gives a tool a flag or a subcommand: `pytest-cov` gives `--cov`. */
function mayExtend(install: RanCommand, { command, trigger }: Failure): boolean {
  const packages = operandsOf(install).filter((word) => !subcommandsOf(install).includes(word) || word.includes("-"));
  // What the project itself asks for may be a plug-in of one of its checks.
  if (packages.every((word) => /^\.|\.txt$/.test(word)) && purposeOf(command)) return true;
  return install.args.some(
    (word) =>
      word === trigger.word || word.includes(command.program) || word.includes(`-${trigger.word.replace(/^-+/, "")}`),
  );
}

/** Whether an install may have brought a missing program or module. */
function mayProvide(install: RanCommand, { trigger, streak, problem, command }: Failure): boolean {
  const namesIt = targetsOf(install).some((word) => word.includes(trigger.word));
  // An installer does not come with the packages that another one installs in its place.
  if (streak?.workedAround && installs(command) && !install.args.includes("venv"))
    return equipsMachine(install) || namesIt;
  if (trigger.needs) return problem.kind !== "permission" && /venv\/|node_modules\//.test(trigger.needs);
  // A package need not be named as its module or program is, and what a launcher finds comes with the project's packages.
  if (trigger.role === "module" || trigger.key.includes(" ") || !streak?.workedAround) return true;
  return equipsMachine(install) || namesIt;
}

/** A look that finds a program shows that someone has installed it. */
function retireByLook(entry: Entry, command: RanCommand, output: string): void {
  if (!/^(?:which|command|type)$/.test(command.program) || looksElsewhere(command)) return;
  const found = operandsOf(command).filter((name) => output.split("\n").some((line) => line.endsWith(`/${name}`)));
  retireWhere(
    entry,
    found.map((name) => `program:${name}`),
    ({ problem }) => problem.kind === "missing-command",
  );
}

/** What a command made or installed is no longer missing. */
function retireBySetUp(entry: Entry, command: RanCommand): void {
  const { root } = entry.batch.session;
  const made = [...command.writes, ...pathsMadeBy(command), ...(editsInPlace(command) ? command.args.slice(-1) : [])];
  const paths = made.map((path) => resolvePath(command.folder, path, root));
  retireByPaths(entry, paths);
  retireWhere(
    entry,
    made.flatMap((path) => /\/bin\/([^/]+)$/.exec(path)?.slice(1) ?? []).map((name) => `program:${name}`),
  );
  if (command.args[0] === "pkg" || paths.some((path) => MANIFEST.test(path.toLowerCase()))) {
    retireWhere(entry, ["lacks:script"], ({ trigger }) => `${command.text} ${command.input}`.includes(trigger.word));
  }
  if (logsIn(command)) retireWhere(entry, [`network:${command.program}`], ({ problem }) => problem.kind === "auth");
  if (command.program === "git") {
    retireWhere(entry, ["lacks:branch"], ({ trigger }) =>
      mayCreateBranch(command, trigger.key.slice("branch:".length)),
    );
  }
  if (!provisions(command)) return;
  retireWhere(entry, ["lacks:flag", "lacks:subcommand"], (trap) => mayExtend(command, trap));
  retireWhere(entry, ["lacks:program", "lacks:module"], (trap) => mayProvide(command, trap));
}

function retireByUse(entry: Entry, command: RanCommand, event: CommandEvent): void {
  const { store, batch, at } = entry;
  // Records from elsewhere have no row here to watch, and only what ran in this clone can speak against them.
  const mayDisprove = batch.session.origin === "live" && command.outcome === "passed";
  if (!mayDisprove && !entry.watched.has(runKey(command))) return;
  const roles = mayDisprove ? ROLES : ROLES.filter((role) => entry.watched.has(runKey(command, role)));
  const keys = triggersOf(command, batch.session.root, roles).map((trigger) => trigger.key);
  const marks = marksOf(command, event.escalated);
  retireWhere(entry, keys, (trap) => {
    const { role } = trap.trigger;
    if ((role === "program" || role === "module") && looksElsewhere(command)) return false;
    // A blamed word that drew no complaint is right, even if the command then failed for another reason.
    return (
      (role !== "command" || command.outcome === "passed") &&
      walksInto(trap, command, marks) &&
      !isOfOtherSandbox(trap, batch.session)
    );
  });
  if (mayDisprove) disproveRecords(store, keys, marks, at);
}

/** A pass in any session resolves the failures of the same check, though only their own session can say how. */
function resolveByPass(entry: Entry, command: RanCommand, event: CommandEvent): void {
  const { store, batch } = entry;
  const key = passKey(command);
  if (!entry.watched.has(key)) return;
  const passed = condense(command, batch.session.root);
  const marks = marksOf(command, event.escalated);
  for (const failure of failuresByKeys(store, [key])) {
    if (!provesOver(passed, failure, batch.session.root)) continue;
    const isAsItFailed =
      hasTrigger(passed, failure.trigger, batch.session.root) &&
      walksInto(failure, passed, marks) &&
      !isOfOtherSandbox(failure, batch.session);
    if (isAsItFailed) recordEnd(entry, { kind: "ended", id: failure.id });
    else if (failure.fix?.kind === "command")
      recordEnd(entry, { kind: "ended", id: failure.id, unless: failure.unless });
  }
}

export function retireByRun(entry: Entry, event: CommandEvent, run: Run): void {
  for (const command of run.commands) {
    if (command.outcome === "passed") resolveByPass(entry, command, event);
    if (wasAccepted(command, event, run)) retireByUse(entry, command, event);
    retireByLook(entry, command, event.output);
    // A server that refuses a request has been reached.
    if (command === run.culprit && run.problems[0]?.kind === "repository" && !event.escalated)
      retireWhere(entry, [`network:${command.program}`], (trap) => walksInto(trap, command, marksOf(command)));
    if (command.outcome !== "failed" && (command.writes.length > 0 || !isPassive(command)))
      retireBySetUp(entry, command);
  }
}
