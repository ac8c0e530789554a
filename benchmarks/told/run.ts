// Measures briefs and notes on real history.
//   sample FOLDER PROJECT… [--baseline FOLDER]   writes sheets for a judge who has not seen the code
//   score FOLDER                                 reads the judge's verdicts
// A baseline folder holds another version's `backtest --told --json`, as PROJECT.json.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { table } from "../../src/cli/output.ts";
import { countTokens } from "../../src/context/budget.ts";
import { replayTold, type ToldSession } from "../../src/lifecycle/replay-told.ts";
import { fingerprint } from "../../src/project/text.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { hasShared, SHARED } from "../../test/support/scratch.ts";
import { describeSession, INSTRUCTIONS } from "./sheet.ts";

const SEED = "told";
const BRIEFS_SAMPLED = 50;
const WORK_LINE = /^(?:Active|Last work|Earlier work|Unfinished|Blocked|Paused):/;

type Version = "current" | "baseline";

/** What the judge does not see: which version said what, and the figures that need no judge. */
interface Key {
  items: { project: string; id: string; version: Version; question: "line" | "title" | "orients" | "note" }[];
  totals: Partial<Record<Version, { briefs: number; tokens: number; prompts: number; notes: number }>>;
}

const linesOf = (text: string): string[] => text.split("\n").slice(1, -1);
const seeded = (name: string): string => fingerprint(`${SEED} ${name}`);

function totalsOf(sessions: ToldSession[]): Key["totals"]["current"] {
  const prompts = sessions.flatMap((session) => session.prompts);
  const tokens = sessions.reduce((sum, { brief }) => sum + countTokens(brief), 0);
  return { briefs: sessions.length, tokens, prompts: prompts.length, notes: prompts.filter(({ note }) => note).length };
}

function sample(folder: string, names: string[], baseline?: string): void {
  const projects = names.map((name) => {
    const { sessions } = readTranscripts([join(SHARED, "corpus/series", name)]);
    const earlier = baseline ? JSON.parse(readFileSync(join(baseline, `${name}.json`), "utf8")).sessions : [];
    return { name, sessions, told: { current: replayTold(sessions), baseline: earlier as ToldSession[] } };
  });
  const everyId = projects.flatMap(({ told }) => told.current.slice(1).map(({ id }) => id));
  const sampled = new Set(everyId.sort((a, b) => (seeded(a) < seeded(b) ? -1 : 1)).slice(0, BRIEFS_SAMPLED));
  const versions: Version[] = baseline ? ["current", "baseline"] : ["current"];
  const totals = versions.map((version) => [version, totalsOf(projects.flatMap(({ told }) => told[version]))]);
  const key: Key = { items: [], totals: Object.fromEntries(totals) };
  mkdirSync(folder, { recursive: true });

  for (const { name: project, sessions, told } of projects) {
    const sheet = sessions.flatMap((read, number) => {
      const { id, root } = read.session;
      const toldBy = (version: Version) => told[version].find((session) => session.id === id);
      const ask = (item: string, version: Version, question: Key["items"][number]["question"]): string => {
        key.items.push({ project, id: `${number}${item}`, version, question });
        return `[${number}${item}]`;
      };
      const order = versions.toSorted((a, b) => (seeded(a + id) < seeded(b + id) ? -1 : 1));
      const briefs = order.flatMap((version, index) => {
        if (!sampled.has(id)) return [];
        const letter = "ab"[index];
        const lines = linesOf(toldBy(version)?.brief ?? "");
        const title = lines.some((line) => WORK_LINE.test(line)) ? ask(`${letter}.title`, version, "title") : "";
        const firstNote = linesOf(toldBy(version)?.prompts[0]?.note ?? "").join(" | ");
        return [
          `BRIEF ${letter} ${ask(`${letter}.orients`, version, "orients")} ${title}${lines.length > 0 ? "" : "(empty)"}`,
          ...lines.map((line, at) => `  ${ask(`${letter}.${at + 1}`, version, "line")} ${line}`),
          ...(firstNote ? [`  (its note on the first prompt: ${firstNote})`] : []),
        ];
      });
      const notesOn = (index: number): string[] => {
        const note = linesOf(toldBy("current")?.prompts[index]?.note ?? "").join(" | ");
        return note ? [`  NOTE ${ask(`n${index}`, "current", "note")} ${note}`] : [];
      };
      const span = [read.events[0], read.events.at(-1)].map((event) => event?.at.slice(0, 16)).join(" to ");
      const heading = `\n## Session ${number}, ${span}, in ${root} ${sampled.has(id) ? `[${number}.continues]` : ""}`;
      return [heading, ...briefs, ...describeSession(read, sampled.has(id), notesOn)];
    });
    writeFileSync(join(folder, `${project}.md`), `# ${project}\n${sheet.join("\n")}\n`);
  }
  writeFileSync(join(folder, "README.md"), INSTRUCTIONS);
  writeFileSync(join(folder, "key.json"), JSON.stringify(key));
}

function score(folder: string): void {
  const { items, totals }: Key = JSON.parse(readFileSync(join(folder, "key.json"), "utf8"));
  const verdicts = new Map<string, string>();
  for (const file of readdirSync(folder)) {
    const project = /^verdicts-(.+)\.txt$/.exec(file)?.[1];
    const lines = project ? readFileSync(join(folder, file), "utf8").matchAll(/^\[?([\w.]+)\]? +(\w+)/gm) : [];
    for (const [, id, word = ""] of lines) verdicts.set(`${project} ${id}`, word);
  }
  const verdictOf = (project: string, id: string): string => {
    const verdict = verdicts.get(`${project} ${id}`);
    if (!verdict) throw new Error(`verdicts-${project}.txt has no line for ${id}.`);
    return verdict;
  };
  const share = (part: number, whole: number): string =>
    whole > 0 ? `${part}/${whole} (${Math.round((100 * part) / whole)}%)` : "-";
  const rows = Object.entries(totals).map(([version, { briefs, tokens, prompts, notes }]) => {
    const judged = (question: string, word: string): string => {
      const asked = items
        .filter((item) => item.version === version && item.question === question)
        .filter(
          ({ project, id }) =>
            question !== "orients" || verdictOf(project, `${Number.parseInt(id, 10)}.continues`) === "yes",
        );
      return share(asked.filter(({ project, id }) => verdictOf(project, id) === word).length, asked.length);
    };
    const ofBriefs = [
      judged("line", "useful"),
      judged("line", "wrong"),
      judged("title", "yes"),
      judged("orients", "yes"),
    ];
    return [version, ...ofBriefs, judged("note", "useful"), share(notes, prompts), Math.round(tokens / briefs)];
  });
  const head = [
    "",
    "lines useful",
    "lines wrong",
    "titles",
    "can orient",
    "notes useful",
    "prompts with a note",
    "tokens",
  ];
  console.log(table([head, ...rows]));
}

const { values, positionals } = parseArgs({ options: { baseline: { type: "string" } }, allowPositionals: true });
const [action, folder, ...names] = positionals;
if (action === "score" && folder) score(folder);
else if (action === "sample" && folder && names.length > 0 && hasShared("corpus/series"))
  sample(folder, names, values.baseline);
else throw new Error("Give `sample FOLDER PROJECT…` or `score FOLDER`.");
