import { type Forgotten, forget } from "../memory/curate.ts";
import { dropDeletedRows } from "../memory/database.ts";
import { markErased } from "../memory/erased.ts";
import { markForgotten } from "../memory/forgotten.ts";
import type { StoredRecord } from "../memory/record.ts";
import { getRecord, loadRecords, twinIds } from "../memory/records.ts";
import { markSettled } from "../memory/settled.ts";
import { isInForce, standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { requireWritable } from "../project/project.ts";
import { oneLine } from "../project/text.ts";
import { findRemark, marksOf } from "../statements/remarks/table.ts";
import { sharedCount, stemsOf } from "../text/likeness.ts";
import { phrasesOf, sentencesIn } from "../text/phrases.ts";
import { readSteps } from "../work/session-lookup.ts";
import { eraseEverywhere } from "./erase.ts";
import { rebuildIndex } from "./open.ts";

export interface Forgetting extends Forgotten {
  /** What it said. */
  text: string;
  /** The older versions that hold again, now that nothing replaces them. */
  revived: StoredRecord[];
}

/** Our own labels between the parts of a record, each of which was typed without them. */
const NOTE_LABEL = /^(?:Why|Rejected|In answer to): /gm;

/** A sentence of the agent's repeats a statement if it has this share of its words. */
const ECHO = 0.5;

/** An agent answers a statement by saying it back in other words, which search would find after the original is gone. */
function echoesOf(
  store: Store,
  text: string,
  { session, step }: { session: string; step?: string | number },
): string[] {
  const later = step ? readSteps(store, session).filter(({ number }) => number > Number(step)) : [];
  const end = later.findIndex(({ event }) => event.kind === "prompt" && !event.agent);
  const words = stemsOf(text);
  return (end < 0 ? later : later.slice(0, end))
    .flatMap(({ event }) =>
      event.kind === "message" || event.kind === "turn-end" ? sentencesIn(event.text ?? "") : [],
    )
    .filter((sentence) => sharedCount(stemsOf(sentence), words) >= Math.max(2, ECHO * words.size));
}

/** Forgets whatever an agent was told under this id, and erases its words wherever this clone stored them. */
export function forgetById(store: Store, name: string): Forgetting {
  const said = findRemark(store, name);
  const record = said ? undefined : getRecord(store, name);
  const { id, text } = said ?? (record as StoredRecord);
  requireWritable(store.project);
  const twins = record ? [...loadRecords(store, twinIds(store, record))] : [];
  const older = twins.flatMap(({ supersedes }) => supersedes);
  const holding = (): StoredRecord[] =>
    [...loadRecords(store, older)].filter((one) => isInForce(standingOf(store, one)));
  const held = holding().map((one) => one.id);

  const quotes = said?.basis === "user" ? [said] : twins.flatMap((twin) => twin.quotes ?? []);
  const texts = [
    text,
    ...text.split(NOTE_LABEL),
    ...quotes.flatMap((quote) => [quote.text, ...echoesOf(store, quote.text, quote)]),
  ];
  // A sentence of a failure is a tool's error message, by which the failure is recognised and stays forgotten.
  const phrases = [...new Set(texts)].flatMap((words) => phrasesOf(words, record?.kind !== "failure"));
  markErased(store, phrases);
  // The record goes last, so that a run that is killed can be repeated.
  eraseEverywhere(store, phrases, [id, ...twins.map((twin) => twin.id)]);
  const files = record ? forget(store, id).files : [];
  if (said) {
    markForgotten(store, marksOf(said));
    markSettled(store, said);
  }
  rebuildIndex(store);
  dropDeletedRows(store.db);
  return { id, text, files, revived: holding().filter((one) => !held.includes(one.id)) };
}

/** A sentence for each older version that forgetting brought back. */
export function describeRevived({ revived }: Forgetting): string[] {
  return revived.map(({ id, text }) => `${id}, which it replaced, holds again: ${oneLine(text, 80)}`);
}
