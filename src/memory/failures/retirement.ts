import { covers, installs } from "../../evidence/checks.ts";
import { condense, faultsCode } from "../../evidence/episodes/sighting.ts";
import { marksOf } from "../../evidence/episodes/workaround.ts";
import type { RanCommand, Run } from "../../evidence/outcome.ts";
import { isPassive, operandsOf } from "../../evidence/programs.ts";
import { resolvePath } from "../../evidence/shell/parse.ts";
import { triggersOf } from "../../evidence/triggers.ts";
import type { CommandEvent, EditEvent } from "../../journal/event.ts";
import type { Failure } from "./failure.ts";
import { type Entry, recordEnd, retire } from "./ledger.ts";
import { disproveRecords } from "./records.ts";
import { failuresByKeys, isWatched, passKey } from "./tables.ts";

// How any session, not only the one that met it, shows that a failure is over.

const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|deno\.jsonc?|\.?mise\.toml|(?:gnu)?makefile|justfile|taskfile\.ya?ml|rakefile)$/i;

/** The keys of the traps that wait for one of these paths, or for a folder above one. */
function needsKeys(paths: readonly string[]): string[] {
  return paths.flatMap((path) =>
    path.split("/").map((_, depth, parts) => `needs:${parts.slice(0, depth + 1).join("/")}`),
  );
}

function retireWhere(entry: Entry, keys: string[], isOver: (failure: Failure) => boolean = () => true): void {
  for (const failure of failuresByKeys(entry.store, keys)) if (isOver(failure)) retire(entry, failure);
}

export function retireByEdit(entry: Entry, { paths, diff }: EditEvent): void {
  retireWhere(entry, needsKeys(paths));
  if (!paths.some((path) => MANIFEST.test(path))) return;
  const defines = (word: string): boolean =>
    new RegExp(`^\\+\\W*(?:tasks\\W+)?${word}["'\\]]*[:\\]]`, "m").test(diff ?? "");
  retireWhere(entry, ["lacks:script"], ({ trigger }) => defines(trigger.word));
}

/** What a command made or installed is no longer missing. */
function retireBySetUp(entry: Entry, command: RanCommand): void {
  const { root } = entry.batch.session;
  const made = /^(?:mkdir|touch|cp|mv|ln|chmod|tee)$/.test(command.program) ? operandsOf(command) : [];
  const paths = [...command.writes, ...made].map((path) => resolvePath(command.folder, path, root));
  if (paths.length > 0) retireWhere(entry, needsKeys(paths));
  if (!installs(command)) return;
  retireWhere(entry, ["lacks:program", "lacks:module"], ({ trigger }) => {
    // A package need not be named as its module is, and what a launcher finds comes with the project's packages.
    const mayProvide = trigger.role === "module" || trigger.key.includes(" ");
    return mayProvide || command.args.some((word) => word.includes(trigger.word));
  });
}

function retireByUse(entry: Entry, command: RanCommand, event: CommandEvent): void {
  const { store, batch, at } = entry;
  // Records from elsewhere have no row here to watch, and only what ran in this clone can speak against them.
  const mayDisprove = batch.session.origin === "live" && command.outcome === "passed";
  if (!mayDisprove && !isWatched(store, `runs:${command.program}`)) return;
  const keys = triggersOf(command, batch.session.root).map((trigger) => trigger.key);
  const marks = marksOf(command, event.escalated);
  retireWhere(entry, keys, ({ unless, trigger }) => {
    // A blamed word that drew no complaint is right, even if the command then failed for another reason.
    return (trigger.role !== "command" || command.outcome === "passed") && !unless.some((mark) => marks.includes(mark));
  });
  if (mayDisprove) disproveRecords(store, keys, marks, at);
}

export function retireByRun(entry: Entry, event: CommandEvent, run: Run): void {
  for (const command of run.commands) {
    if (command.outcome === "passed" && isWatched(entry.store, passKey(command))) {
      const passed = condense(command);
      const marks = marksOf(command, event.escalated);
      for (const { id, trigger, unless, command: failed } of failuresByKeys(entry.store, [passKey(command)])) {
        const isSameForm = failed.words[0] === passed.words[0] && !unless.some((mark) => marks.includes(mark));
        if ((isSameForm || trigger.role === "command") && covers(passed, failed)) {
          recordEnd(entry, { kind: "ended", id, unless: isSameForm ? undefined : unless });
        }
      }
    }
    const wasRefused = command === run.culprit && (run.blame || !faultsCode(run.problems[0]?.kind ?? "other"));
    const ranUnseen =
      command.outcome === "unknown" &&
      (run.outcome === "failed" || command.conditional || command.muted || event.status !== "ok");
    if (!wasRefused && !ranUnseen) retireByUse(entry, command, event);
    if (command.outcome !== "failed" && (command.writes.length > 0 || !isPassive(command)))
      retireBySetUp(entry, command);
  }
}
