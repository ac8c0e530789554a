// When a person forgets, archives or rewords a record, the words that it came from are still in transcripts, and a
// model may put them differently next time. A mark says when they settled it, and roughly what it said.
import { hashOf } from "../project/text.ts";
import { stem } from "../text/stem.ts";
import { keywords } from "../text/terms.ts";
import { forgottenIds, markForgotten } from "./forgotten.ts";
import type { MemoryRecord } from "./record.ts";
import type { Store } from "./store.ts";

interface Mark {
  at: string;
  id: string;
  sketches: string[][];
}

const PREFIX = "settled ";

/** Few enough that many words share each value, so a mark does not give the forgotten words away. */
const SKETCH_VALUES = 4096;
const MAX_SKETCH_WORDS = 60;

/** Two texts are taken as one statement when this share of the longer one's words is in both. */
const SAME_STATEMENT = 0.6;

function sketchOf(text: string): string[] {
  const words = keywords(text).slice(0, MAX_SKETCH_WORDS);
  return [...new Set(words.map((word) => (hashOf(stem(word)) % SKETCH_VALUES).toString(36)))].sort();
}

const parsed = new WeakMap<Set<string>, Mark[]>();

function marksOf(store: Store): Mark[] {
  const lines = forgottenIds(store);
  const marks =
    parsed.get(lines) ??
    [...lines]
      .filter((line) => line.startsWith(PREFIX))
      .map((line) => {
        const [, at = "", id = "", ...sketches] = line.split(" ");
        return { at, id: decodeURIComponent(id), sketches: sketches.map((sketch) => sketch.split(".")) };
      });
  parsed.set(lines, marks);
  return marks;
}

/** Notes that a person had the last word on a record, and on the words that it held. */
export function markSettled(
  store: Store,
  { id, text, quotes = [] }: Pick<MemoryRecord, "id" | "text" | "quotes">,
  at: Date = store.now(),
): void {
  const sketches = new Set([text, ...quotes.map((quote) => quote.text)].map((words) => sketchOf(words).join(".")));
  const line = PREFIX + [at.toISOString(), encodeURIComponent(id), ...sketches].filter(Boolean).join(" ");
  if (!forgottenIds(store).has(line)) markForgotten(store, [line]);
}

/** Whether a person has settled this record since that instant. */
export function isRecordSettled(store: Store, id: string, since: string): boolean {
  return marksOf(store).some((mark) => mark.id === id && mark.at >= since);
}

/** Whether a person has, since that instant, forgotten, archived or reworded a record that said any of these. */
export function areWordsSettled(store: Store, texts: readonly string[], since: string): boolean {
  const settled = marksOf(store).flatMap((mark) => (mark.at >= since ? mark.sketches : []));
  return (settled.length > 0 ? texts.map(sketchOf) : []).some((ours) =>
    settled.some((theirs) => {
      const shared = ours.filter((value) => theirs.includes(value)).length;
      return shared >= SAME_STATEMENT * Math.max(ours.length, theirs.length);
    }),
  );
}
