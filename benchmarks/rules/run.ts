// Replays twenty rules over recorded sessions. `--read` prints every stop, and every tool call that a plain search of
// the raw transcripts finds and the replay does not, so that both can be checked by reading.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/cli/output.ts";
import type { Event } from "../../src/journal/event.ts";
import { type PassesRule, parseEnforce } from "../../src/memory/enforce.ts";
import { asArray, asObject, parseObject } from "../../src/project/json.ts";
import { oneLine } from "../../src/project/text.ts";
import { type PastViolation, replayRules } from "../../src/rules/history.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { type ReadSession, readTranscripts } from "../../src/transcripts/read.ts";
import { hasShared, SHARED } from "../../test/support/scratch.ts";

interface Entry {
  series: string;
  /** Its place among the lasting statements of said.json. The rules without one are our own. */
  label?: number;
  enforce: object;
  search?: string;
}

const { values } = parseArgs({ options: { read: { type: "boolean" } } });
if (!hasShared("corpus/series")) process.exit(1);
const entries: Entry[] = JSON.parse(readFileSync(join(import.meta.dirname, "rules.json"), "utf8"));

/** The shell and edit calls of Claude Code transcripts, read without any of the product's code. */
function rawCalls(files: readonly string[]): Map<string, Record<string, unknown>> {
  const rows = files.flatMap((file) => readFileSync(file, "utf8").split("\n")).map(parseObject);
  const parts = rows.flatMap((row) => asArray(asObject(row?.message).content)).map(asObject);
  const calls = parts.filter(({ name }) => ["Bash", "Edit", "MultiEdit", "Write"].includes(String(name)));
  return new Map(calls.map(({ id, input }) => [String(id), asObject(input)]));
}

function searched({ enforce, search = "" }: Entry, input: Record<string, unknown>): string {
  const { command = "", file_path, old_string = "", new_string, content } = input;
  if (!("text" in enforce)) return String("edit" in enforce ? (file_path ?? command) : command);
  const times = (text: unknown): number => String(text).split(new RegExp(search)).length;
  const written = new_string ?? content ?? command;
  return times(written) > times(old_string) ? String(written) : "";
}

/** For a check: what the session did from its last edit up to a step. */
function sinceLastEdit(events: readonly Event[], step: number): string {
  const before = events.slice(0, step - 1);
  return before
    .slice(
      Math.max(
        0,
        before.findLastIndex(({ kind }) => kind === "edit"),
      ),
    )
    .flatMap((event) => {
      if (event.kind === "edit") return `edit ${basename(event.paths[0] ?? "")}`;
      return event.kind === "command"
        ? `${oneLine(event.command, 200)}${event.status === "ok" ? "" : ` (${event.status})`}`
        : [];
    })
    .join("; ");
}

/** The commits, or the ends of turns with edits, that a check's rule let through. */
function printLetThrough(
  { before }: PassesRule,
  sessions: readonly ReadSession[],
  matched: readonly PastViolation[],
): void {
  for (const { key, events } of sessions) {
    let hasEdited = false;
    for (const [index, event] of events.entries()) {
      hasEdited = event.kind === "edit" || (hasEdited && event.kind !== "prompt");
      const isReached =
        before === "finish"
          ? event.kind === "turn-end" && hasEdited
          : event.kind === "command" && /git .*commit/.test(event.command);
      if (!isReached || matched.some(({ session, step }) => session === key && step === index + 1)) continue;
      console.log(`let through ${key.slice(-8)}:${index + 1} ${sinceLastEdit(events, index + 2)}`);
    }
  }
}

const rows = [];
for (const series of new Set(entries.map((entry) => entry.series))) {
  const { sessions } = readTranscripts([join(SHARED, "corpus/series", series)]);
  const calls = rawCalls([...new Set(sessions.flatMap(({ files }) => files))]);
  for (const entry of entries.filter((one) => one.series === series)) {
    const rule = { id: "rule", enforce: parseEnforce(entry.enforce), paths: [] } as unknown as Rule;
    const { actions, violations } = replayRules([rule], sessions);
    const matched = violations.get(rule) ?? [];
    const pattern = entry.search ? new RegExp(`.{0,70}(?:${entry.search}).{0,70}`) : undefined;
    const hit = (id = ""): string | undefined => pattern?.exec(searched(entry, calls.get(id) ?? {}))?.[0];
    const others = [...calls.keys()].filter((id) => hit(id) && !matched.some(({ callId }) => callId === id));
    const stops = matched.filter(({ stopped }) => stopped);
    rows.push([
      series,
      entry.label ?? "own",
      JSON.stringify(entry.enforce),
      actions,
      matched.length,
      stops.length,
      others.length,
    ]);
    if (!values.read) continue;
    console.log(`\n## ${series} ${JSON.stringify(entry.enforce)}`);
    for (const { session, step, what, callId } of stops) {
      const events = sessions.find(({ key }) => key === session)?.events ?? [];
      const evidence = pattern ? oneLine(hit(callId) ?? "", 160) : sinceLastEdit(events, step);
      console.log(`stop ${session.slice(-8)}:${step} ${oneLine(what, 80)} | ${evidence}`);
    }
    if ("passes" in rule.enforce) printLetThrough(rule.enforce, sessions, matched);
    for (const id of others)
      console.log(`search only ${id} ${calls.get(id)?.file_path ?? ""} | ${oneLine(hit(id) ?? "")}`);
  }
}
console.log(table([["project", "label", "rule", "actions", "matches", "stops", "found only by search"], ...rows]));

const { lasting } = JSON.parse(readFileSync(join(SHARED, "corpus/said.json"), "utf8"));
const inexpressible = (lasting as { text: string }[]).flatMap(({ text }, label) =>
  entries.some((entry) => entry.label === label) ? [] : `  ${label}  ${text}`,
);
if (values.read) console.log(["\nStatements that the four forms cannot express:", ...inexpressible].join("\n"));
