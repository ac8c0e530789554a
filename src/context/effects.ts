import { checkName } from "../evidence/checks.ts";
import { readRun } from "../evidence/outcome.ts";
import { headOf, operandsOf } from "../evidence/programs.ts";
import { programName, type SimpleCommand } from "../evidence/shell/command.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import { failureIdOf } from "../failures/records.ts";
import { findFailure } from "../failures/tables.ts";
import type { CommandEvent, ToldEvent } from "../journal/event.ts";
import { loadRecords } from "../memory/records.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";

/**
 * What came after a warning. `followed`: the working command passed. `failed` and `passed`: the agent ran the
 * command all the same, with that result. `unknown`: it did neither.
 */
export type Sequel = "followed" | "failed" | "passed" | "unknown";

interface Watched {
  step: number;
  command: string;
  /** JSON lists. */
  terms: string;
  ids: string;
}

/** Later than this many commands, a pass says little about the warning. */
const COMMANDS_WATCHED = 5;

function holds(command: string, words: string): boolean {
  return ` ${command} `.includes(` ${words} `);
}

/** A warning also quotes files, flags and words of the error. Only what names the program is a command to run. */
function runs(ran: SimpleCommand, words: string): boolean {
  // A long command is quoted only in part, and a set-up step may be quoted with what follows it.
  const offered = words.split(" && ").at(-1) ?? words;
  if (offered.endsWith("…")) return ran.text.startsWith(offered.slice(0, -1));
  const namesProgram = ran.text.startsWith(offered) || offered.split(" ").map(programName).includes(ran.program);
  return namesProgram && holds(ran.text, offered);
}

/** The same tool on the same target, without the words that were blamed. */
function leavesOut(ran: SimpleCommand, warned: SimpleCommand, blamed: string): boolean {
  const targets = operandsOf(warned).filter((word) => !holds(headOf(warned), word) && word !== blamed);
  const keepsTarget = targets.length === 0 || targets.some((word) => ran.args.includes(word));
  return checkName(warned) === checkName(ran) && keepsTarget && !holds(ran.text, blamed);
}

function isWorkingForm(ran: SimpleCommand, warned: SimpleCommand[], quoted: string[]): boolean {
  return quoted.some((words) => {
    const holder = warned.find(({ text }) => holds(text, words));
    if (!holder) return runs(ran, words);
    const dropsLauncher = ran.text.startsWith(words) && !holder.text.startsWith(words) && runs(ran, words);
    return (dropsLauncher && !holds(ran.text, quoted[0] ?? "")) || leavesOut(ran, holder, words);
  });
}

/** Some fixes leave a command as it is and run it elsewhere: in another folder, or outside the sandbox. */
function isInWorkingPlace(store: Store, ids: string[], ran: SimpleCommand, { escalated }: CommandEvent): boolean {
  return [...loadRecords(store, ids)].some((record) => {
    const fix = findFailure(store, failureIdOf(record))?.fix;
    return fix?.kind === "command" && (fix.escalated ? escalated : fix.folder === ran.folder);
  });
}

function sequelOf(store: Store, { command, terms, ids }: Watched, event: CommandEvent, root: string): Sequel | null {
  const { outcome, commands } = readRun(event, root);
  const warned = parseCommand({ ...event, command }, root);
  const passed = commands.filter((ran) => ran.outcome === "passed");
  const again = passed.findLast((ran) => warned.some((one) => one.text === ran.text));
  if (again && isInWorkingPlace(store, JSON.parse(ids), again, event)) return "followed";
  if (event.command === command) return outcome === "passed" || outcome === "failed" ? outcome : null;
  const quoted: string[] = JSON.parse(terms);
  if (passed.some((ran) => isWorkingForm(ran, warned, quoted))) return "followed";
  // Agents often retry with another pipe or redirection around the command.
  const blamed = warned.filter((one) => quoted.some((words) => holds(one.text, words)));
  const retry = commands.findLast((ran) => blamed.some((one) => one.text === ran.text && one.folder === ran.folder));
  return retry?.outcome === "passed" || retry?.outcome === "failed" ? retry.outcome : null;
}

function followWarnings(store: Store, { key, session }: Batch, event: CommandEvent): void {
  if (event.status === "rejected" || event.status === "not-run") return;
  const { db } = store;
  const sql = "select step, command, terms, ids from warnings where session = ? and agent = ? and watched > 0";
  for (const warning of db.all<Watched>(sql, key, event.agent ?? "")) {
    const sequel = sequelOf(store, warning, event, session.root);
    // Once the failure has come, a later pass is the agent's repair and does not show the warning wrong.
    db.run(
      `update warnings set sequel = iif(hit and ?1 is 'passed', sequel, coalesce(?1, sequel)), hit = hit or ?1 is 'failed',
        watched = iif(?1 in ('followed', 'passed'), 0, watched - 1) where session = ?2 and step = ?3`,
      ...[sequel, key, warning.step],
    );
  }
}

function noteTold({ db }: Store, key: string, step: number, event: ToldEvent & { terms?: string[] }): void {
  const { moment, tokens, command, text, at, agent = "", denied = false } = event;
  if (!text) return;
  db.run(
    "insert into told_costs values (?1, ?2, 1, ?3) on conflict do update set notes = notes + 1, tokens = tokens + ?3",
    ...[key, moment, tokens],
  );
  // A rule keeps its own results, and a habit names no command that could be watched for.
  if (moment !== "guard" || !command || event.rules || event.terms?.length === 0) return;
  // Journals of the first release kept a warning's terms only as the code spans of its text.
  const terms = event.terms ?? text.split("`").filter((_, index) => index % 2 === 1);
  db.run(
    "insert or replace into warnings values (?, ?, ?, ?, ?, ?, ?, ?, 'unknown', 0, ?, ?)",
    ...[
      key,
      step,
      agent,
      at,
      command,
      text,
      JSON.stringify(event.ids),
      Number(denied),
      COMMANDS_WATCHED,
      JSON.stringify(terms),
    ],
  );
}

/** Keeps what speaking to each session cost, and what the agent did after each warning. */
export const effectsDigester: Digester = {
  schema: `
    create table told_costs(
      session text, moment text, notes integer, tokens integer, primary key(session, moment)) without rowid;
    create table warnings(
      session text, step integer, agent text, at text, command text, text text, ids text, denied integer,
      sequel text, hit integer, watched integer, terms text, primary key(session, step))`,

  digest(store, batch) {
    for (const { number, event } of batch.steps) {
      if (event.kind === "told") noteTold(store, batch.key, number, event);
      if (event.kind === "command") followWarnings(store, batch, event);
    }
  },
};
