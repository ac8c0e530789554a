// Does search find the right record for a paraphrase, and does the prompt hook stay silent when it should?
// Usage: npm run bench:recall [-- --misses]. Only the open half's misses are ever listed.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { table } from "../../src/cli/output.ts";
import { knowledgeForPrompt } from "../../src/context/sources/knowledge.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { recall } from "../../src/memory/recall.ts";
import type { Kind } from "../../src/memory/record.ts";
import { saveRecord } from "../../src/memory/save.ts";
import { keywords } from "../../src/memory/terms.ts";
import { createRepo } from "../../test/support/scratch.ts";
import { distractors } from "./distractors.ts";

interface Half {
  cases: { kind: Kind; text: string; query: string }[];
  unrelated: string[];
}

const listsMisses = process.argv.includes("--misses");
const share = (part: number, whole: number): string => `${part}/${whole} (${Math.round((100 * part) / whole)}%)`;

function overlap({ text, query }: Half["cases"][number]): number {
  const asked = keywords(query);
  return asked.filter((word) => keywords(text).includes(word)).length / asked.length;
}

/** Each half gets a store of its own, since the two were written apart and some of their subjects coincide. */
async function measure(name: string): Promise<string[]> {
  const { cases, unrelated }: Half = JSON.parse(readFileSync(join(import.meta.dirname, `${name}.json`), "utf8"));
  const repo = createRepo();
  process.env.XDG_DATA_HOME = repo.home;
  const row = await withStore(repo.root, (store) => {
    const save = ({ kind, text }: { kind: Kind; text: string }) =>
      saveRecord(store, { kind, text, basis: "user" }, { scope: "project" }).id;
    const ids = cases.map(save);
    distractors(1_000).forEach(save);
    const missed = cases.filter(
      ({ query }, index) => !recall(store, { query, limit: 3 }).results.some(({ id }) => id === ids[index]),
    );
    const injected = cases.map(({ query }) => knowledgeForPrompt(store, query).map((line) => line.id));
    const noisy = unrelated.filter((prompt) => knowledgeForPrompt(store, prompt).length > 0);
    if (listsMisses) console.log({ missed: missed.map(({ query }) => query), noisy });
    return [
      name,
      share(cases.length - missed.length, cases.length),
      share(unrelated.length - noisy.length, unrelated.length),
      share(injected.filter((lines, index) => lines.includes(ids[index])).length, cases.length),
      share(injected.filter((lines, index) => lines.length > 0 && !lines.includes(ids[index])).length, cases.length),
      `${Math.round((100 * cases.reduce((sum, item) => sum + overlap(item), 0)) / cases.length)}%`,
    ];
  });
  for (const folder of [join(repo.root, ".."), repo.home]) rmSync(folder, { recursive: true });
  return row;
}

const rows = [
  ["half", "in top three", "silent when unrelated", "pushed at the prompt", "only others pushed", "word overlap"],
];
for (const name of listsMisses ? ["open"] : ["open", "held-out"]) rows.push(await measure(name));
console.log(table(rows));
