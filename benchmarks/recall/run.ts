// Does search find the right record for a paraphrase, and does the prompt hook stay silent when it should?
// Usage: npm run bench:recall [-- --tuning] [--misses] [--semantic]
//   --tuning  leaves out the sets that must not guide a change
//   --misses  does the same, and lists what was missed
//   --semantic  adds a column for search with the optional model, which it downloads to .cache/. Allow ten minutes.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/cli/output.ts";
import { recall } from "../../src/context/recall.ts";
import { knowledgeForPrompt } from "../../src/context/sources/knowledge.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { Kind } from "../../src/memory/record.ts";
import { saveRecord } from "../../src/memory/save.ts";
import { downloadModel } from "../../src/memory/search/semantic/download.ts";
import { modelIn } from "../../src/memory/search/semantic/model.ts";
import { chooseFolder } from "../../src/memory/search/semantic/setting.ts";
import { readAllRecords } from "../../src/memory/search/semantic/vectors.ts";
import type { Store } from "../../src/memory/store.ts";
import { keywords } from "../../src/text/terms.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { createRepo, hasShared, SHARED } from "../../test/support/scratch.ts";
import { MODEL_CACHE } from "../../test/support/search-model.ts";
import { distractors } from "./distractors.ts";

interface QuerySet {
  /** `direct` is a second query, which does not avoid the record's words. */
  cases: { kind: Kind; text: string; query: string; direct?: string }[];
  unrelated: string[];
}

interface Question {
  id: string;
  text: string;
  query: string;
}

const FLAG = { type: "boolean" } as const;
const { values: flags } = parseArgs({ options: { tuning: FLAG, misses: FLAG, semantic: FLAG } });
const model = flags.semantic ? modelIn(await downloadModel(console.error, MODEL_CACHE)) : undefined;
const SETS = flags.tuning || flags.misses ? ["open", "development"] : ["open", "development", "check", "held-out"];

const share = (part: number, whole: number): string => `${part}/${whole} (${Math.round((100 * part) / whole)}%)`;

function overlap({ text, query }: Question): number {
  const asked = keywords(query);
  return asked.filter((word) => keywords(text).includes(word)).length / asked.length;
}

function topThree(store: Store, questions: Question[]): string {
  const missed = questions.filter(({ id, query }) => {
    const { results, warning } = recall(store, { query, limit: 3 });
    if (warning) throw new Error(warning);
    return !results.some((result) => result.id === id);
  });
  if (flags.misses) console.log({ missed: missed.map(({ query }) => query) });
  return share(questions.length - missed.length, questions.length);
}

function topThreeWithModel(store: Store, questions: Question[]): string[] {
  if (!model) return [];
  readAllRecords(store, model);
  chooseFolder(model.folder);
  const result = topThree(store, questions);
  chooseFolder(undefined);
  return [result];
}

function pushes(store: Store, questions: Question[]): string[] {
  const told = questions.map(({ id, query }) => knowledgeForPrompt(store, query).map((line) => line.id === id));
  const right = told.filter((lines) => lines.includes(true)).length;
  const wrong = told.filter((lines) => lines.length > 0).length - right;
  return [share(right, told.length), share(wrong, told.length)];
}

function silence(store: Store, prompts: string[]): string {
  const noisy = prompts.filter((prompt) => knowledgeForPrompt(store, prompt).length > 0);
  if (flags.misses) console.log({ noisy: noisy.map((prompt) => prompt.slice(0, 100)) });
  return share(prompts.length - noisy.length, prompts.length);
}

/** What people typed in the public sessions. It is about other projects, though some of it meets a record fairly. */
function recordedPrompts(): string[] {
  const { sessions } = readTranscripts([join(SHARED, "corpus/series")]);
  const events = sessions.flatMap((session) => session.events);
  return [...new Set(events.flatMap((event) => (event.kind === "prompt" ? event.text : [])))];
}

/** Each set gets a store of its own, since they were written apart and some of their subjects coincide. */
async function measure(name: string): Promise<string[][]> {
  const { cases, unrelated }: QuerySet = JSON.parse(readFileSync(join(import.meta.dirname, `${name}.json`), "utf8"));
  const repo = createRepo();
  process.env.XDG_DATA_HOME = repo.home;
  process.env.XDG_CONFIG_HOME = repo.home;
  const rows = await withStore(repo.root, (store) => {
    const save = ({ kind, text }: { kind: Kind; text: string }) =>
      saveRecord(store, { kind, text, basis: "user" }, { scope: "project" }).id;
    const saved = cases.map((item) => ({ ...item, id: save(item) }));
    distractors(1_000).forEach(save);
    const rowOf = (label: string, questions: Question[], silent: string): string[] => [
      label,
      `${Math.round((100 * questions.reduce((sum, item) => sum + overlap(item), 0)) / questions.length)}%`,
      topThree(store, questions),
      ...pushes(store, questions),
      silent,
      ...topThreeWithModel(store, questions),
    ];
    const direct = saved.flatMap((item) => (item.direct ? { ...item, query: item.direct } : []));
    const hasRecorded = name === "development" && hasShared("corpus/series");
    return [
      rowOf(name, saved, silence(store, unrelated)),
      ...(direct.length > 0 ? [rowOf(`${name}, direct`, direct, "")] : []),
      ...(hasRecorded ? [["recorded prompts", "", "", "", "", silence(store, recordedPrompts())]] : []),
    ];
  });
  for (const folder of [join(repo.root, ".."), repo.home]) rmSync(folder, { recursive: true });
  return rows;
}

const rows = [["set", "word overlap", "in top three", "pushed", "only others pushed", "silent when unrelated"]];
if (model) rows[0]?.push("in top three with the model");
for (const name of SETS) rows.push(...(await measure(name)));
console.log(table(rows));
