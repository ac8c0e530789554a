// What the reader is shown beside a session: the records and the lines of instruction files on its subjects.
import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { estimateTokenCount } from "tokenx";
import { hostInstructions } from "../../hosts/instruction-files.ts";
import { STATEMENT_KINDS, type StoredRecord } from "../../memory/record.ts";
import { selectRecords } from "../../memory/records.ts";
import { successorOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { readText } from "../../project/files.ts";
import { relativeTo } from "../../project/paths.ts";
import { recordsNear } from "../../statements/reconcile.ts";
import { rejectedRecords } from "../../statements/rejected.ts";
import type { Turn } from "../../statements/turns.ts";
import { sharedCount, stemsOf } from "../../text/likeness.ts";
import { isForOneWork } from "../../work/constraints.ts";
import { type Excerpt, quoted } from "./excerpt.ts";

const LINE_CHARACTERS = 200;
const QUERY_CHARACTERS = 1_000;
const MAX_LATEST_RECORDS = 200;
const MAX_INSTRUCTION_BYTES = 200_000;

/** With fewer words in common, a line is about something else. */
const MIN_SHARED_WORDS = 2;

/** Records under the short ids by which a model names them. */
export type Listed = Map<string, StoredRecord>;

function firstThatFit<Item>(items: Item[], lineOf: (item: Item) => string, maxTokens: number): Item[] {
  let tokens = 0;
  return items.filter((item) => {
    tokens += tokens > maxTokens ? 0 : estimateTokenCount(lineOf(item)) + 1;
    return tokens <= maxTokens;
  });
}

export function recordLine(id: string, { text, suggested, basis }: StoredRecord): string {
  return `${id}${basis !== "user" ? " (finding)" : suggested ? " (maybe)" : ""} ${quoted(text, LINE_CHARACTERS)}`;
}

/** As many of the records as fit, from the first on. */
export function listed(records: StoredRecord[], maxTokens: number): Listed {
  const byId: Listed = new Map();
  for (const record of firstThatFit(records, (one) => recordLine(one.id.slice(0, 4), one), maxTokens)) {
    byId.set(byId.has(record.id.slice(0, 4)) ? record.id : record.id.slice(0, 4), record);
  }
  return byId;
}

/** The latest statements that hold or are suggested, newest first. */
export function latestStatements(store: Store, limit?: number): StoredRecord[] {
  const where = `kind in ('${STATEMENT_KINDS.join("','")}')`;
  return [...selectRecords(store, where, [], limit)].filter(
    (one) => !one.archived && !isForOneWork(one) && !successorOf(store, one),
  );
}

/** The nearest first. The user's other statements fill the room that is left, as a repeat may share no word with one. */
export function knownRecords(store: Store, { turns, text: shown }: Excerpt, maxTokens: number): Listed {
  const said = turns.map(({ text }) => text.slice(0, QUERY_CHARACTERS));
  const usersWords = said.map(stemsOf);
  // A finding is met again in what the agent did, where the user may not speak of it.
  const allWords = shown.split("\n").map(stemsOf);
  const found = [
    ...said.flatMap((text) => recordsNear(store, text)).filter((one) => !isForOneWork(one)),
    ...latestStatements(store, MAX_LATEST_RECORDS),
    // The model can then name one as said again, in whatever words, and it stays rejected.
    ...rejectedRecords(store),
  ];
  const ranked = [...new Map(found.map((record) => [record.id, record])).values()]
    .flatMap((record) => {
      const { text, quotes = [], basis } = record;
      const words = basis === "user" ? usersWords : allWords;
      const nearness = Math.max(
        ...[text, ...quotes.map((quote) => quote.text)]
          .map(stemsOf)
          .flatMap((own) => words.map((turn) => sharedCount(own, turn) / Math.max(1, Math.sqrt(own.size * turn.size)))),
      );
      const weight = basis === "user" ? nearness + Math.min(quotes.length, 4) / 20 : nearness;
      return basis === "user" || nearness > 0.15 ? { record, weight } : [];
    })
    .sort((a, b) => b.weight - a.weight || a.record.id.localeCompare(b.record.id));
  return listed(
    ranked.map(({ record }) => record),
    maxTokens,
  );
}

export function knownSection(known: Listed): string {
  return known.size > 0 ? ["<known>", ...[...known].map((entry) => recordLine(...entry)), "</known>"].join("\n") : "";
}

/** Only the repository's own files are sent, and a link that leads out of it is not followed. */
function instructionLines(root: string, host: string): string[] {
  const sources = hostInstructions(root).find((one) => one.host === host)?.sources ?? [];
  const paths = new Set(["AGENTS.md", ...sources.flatMap(({ path, personal }) => (personal ? [] : path))]);
  return [...paths].flatMap((path) => {
    const file = resolve(root, path);
    const stats = statSync(file, { throwIfNoEntry: false });
    const isOwn = stats?.isFile() && relativeTo(realpathSync(root), realpathSync(file));
    return stats && isOwn && stats.size <= MAX_INSTRUCTION_BYTES ? (readText(file) ?? "").split("\n") : [];
  });
}

export function instructionSection(root: string, turns: Turn[], maxTokens: number): string {
  const words = turns.map(({ text }) => stemsOf(text.slice(0, QUERY_CHARACTERS)));
  const ranked = [...new Set(instructionLines(root, turns[0]?.host ?? ""))]
    .map((line) => ({ line, own: stemsOf(line) }))
    .map(({ line, own }) => ({
      line,
      size: own.size,
      shared: Math.max(...words.map((turn) => sharedCount(own, turn))),
    }))
    .filter(({ shared }) => shared >= MIN_SHARED_WORDS)
    .sort((a, b) => b.shared / Math.sqrt(b.size) - a.shared / Math.sqrt(a.size))
    .map(({ line }) => quoted(line, LINE_CHARACTERS));
  const lines = firstThatFit(ranked, String, maxTokens);
  return lines.length > 0 ? ["<instruction-files>", ...lines, "</instruction-files>"].join("\n") : "";
}
