// How much of what users said is kept, on five public projects. The method is in docs/measurements.md.
//
//   npm run bench:said -- [--model PROVIDER:NAME] [--base-url URL]… [--series NAME]… [--sample N] [--context TOKENS] [--out FILE]
//
// The projects run side by side. With several addresses, each project takes the next one.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openModel } from "../../src/learning/models/model.ts";
import { settingsFile } from "../../src/learning/settings.ts";
import { writeText } from "../../src/project/files.ts";
import { hashOf } from "../../src/project/text.ts";
import { hasShared, SHARED, scratchFolder } from "../../test/support/scratch.ts";
import { type Played, play, sessionNumber } from "./play.ts";
import { FIRST_SUGGESTIONS, type Labels, type Score, score } from "./score.ts";

const TARGET = {
  withModel: { sureKept: 0.8, passingKept: 0.08, medianTokens: 3_000 },
  withNone: { sureKeptOrSuggested: 0.25, passingKept: 1 },
};

const { values: flags } = parseArgs({
  options: {
    model: { type: "string", default: "none" },
    "base-url": { type: "string", multiple: true, default: [] },
    series: { type: "string", multiple: true },
    sample: { type: "string" },
    context: { type: "string" },
    out: { type: "string" },
  },
});

type Result = Score & { series: string; history: Played[] };

/** A sample is that many of a project's labelled sessions, always the same ones, in time order. */
function filesOf(series: string, labels: Labels): string[] {
  const folder = join(SHARED, "corpus/series", series);
  const names = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const labelled = [...labels.lasting, ...labels.passing].filter((label) => label.series === series);
  const sample = names
    .filter((name) => labelled.some(({ session }) => session === sessionNumber(name)))
    .sort((a, b) => hashOf(a) - hashOf(b))
    .slice(0, Number(flags.sample));
  return (flags.sample ? sample : names).sort().map((name) => join(folder, name));
}

function figuresOf(results: Result[]) {
  const lasting = results.flatMap((result) => result.lasting);
  const sure = lasting.filter(({ label }) => label.sure);
  const passing = results.flatMap((result) => result.passing);
  const sessions = results.flatMap(({ history }) => history);
  const tokens = sessions.flatMap((session) => session.tokens || []).sort((a, b) => a - b);
  const total = (of: (result: Result) => number | undefined): number =>
    results.reduce((sum, result) => sum + (of(result) ?? 0), 0);
  const kept = (verdicts: { kept?: string }[]): number => verdicts.filter((verdict) => verdict.kept).length;
  const found = (verdicts: Score["lasting"]): number => verdicts.filter((one) => one.kept ?? one.suggested).length;
  return {
    sure: { all: sure.length, kept: kept(sure), found: found(sure) },
    lasting: { all: lasting.length, kept: kept(lasting), found: found(lasting) },
    passing: { all: passing.length, kept: kept(passing) },
    repeats: { all: total(({ repeats }) => repeats), known: total(({ knownRepeats }) => knownRepeats) },
    records: (["statements", "findings", "suggestions"] as const).map((key) =>
      total(({ history }) => history.at(-1)?.[key].length),
    ),
    sessions: sessions.length,
    refused: sessions.flatMap(({ noted }) => noted).filter(({ result }) => result === "refused").length,
    failed: sessions.filter(({ failure }) => failure).length,
    medianTokens: tokens[Math.floor(tokens.length / 2)] ?? 0,
  };
}

function rowOf(name: string, results: Result[]): string {
  const { sure, lasting, passing, repeats, records, sessions, refused, failed, medianTokens } = figuresOf(results);
  const cells = [
    ...[name, sessions, `${sure.kept} (${sure.found}) of ${sure.all}`],
    ...[`${lasting.kept} (${lasting.found}) of ${lasting.all}`, `${passing.kept} of ${passing.all}`],
    ...[`${repeats.known} of ${repeats.all}`, records.join(", "), refused, failed, medianTokens],
  ];
  return `| ${cells.join(" | ")} |`;
}

function missedTargets(results: Result[]): string[] {
  const { sure, passing, medianTokens, failed } = figuresOf(results);
  const { withModel, withNone } = TARGET;
  const met =
    flags.model === "none"
      ? {
          "sure statements kept or suggested": sure.found >= withNone.sureKeptOrSuggested * sure.all,
          "passing remarks kept": passing.kept <= withNone.passingKept,
        }
      : {
          "sure statements kept": sure.kept >= withModel.sureKept * sure.all,
          "passing remarks kept": passing.kept <= withModel.passingKept * passing.all,
          "tokens a session": medianTokens < withModel.medianTokens,
          "every session read": failed === 0,
        };
  return Object.entries(met).flatMap(([name, isMet]) => (isMet ? [] : name));
}

async function main(scratch: string): Promise<void> {
  // The user's own settings, records and daily cap stay out of it.
  Object.assign(process.env, { XDG_CONFIG_HOME: join(scratch, "config"), XDG_DATA_HOME: join(scratch, "data") });
  const limits = { timeoutSeconds: 14_400, dailyCalls: 10_000, dailyTokens: 100_000_000 };
  writeText(settingsFile(), JSON.stringify({ ...limits, contextTokens: flags.context }));

  const labels: Labels = JSON.parse(readFileSync(join(SHARED, "corpus/said.json"), "utf8"));
  const projects = flags.series ?? [...new Set(labels.lasting.map(({ series }) => series))].sort();
  const results = await Promise.all(
    projects.map(async (series, index): Promise<Result> => {
      const root = join(scratch, series);
      mkdirSync(root);
      execFileSync("git", ["init", "--quiet", root]);
      const model = openModel({ model: flags.model, baseUrl: flags["base-url"][index % flags["base-url"].length] });
      const history = await play(root, filesOf(series, labels), model);
      console.error(`${series} is done.`);
      return { series, history, ...score(labels, series, history) };
    }),
  );
  if (flags.out) writeFileSync(flags.out, JSON.stringify(results));

  console.log(
    `Model: ${flags.model}. In brackets: kept, or among a project's first ${FIRST_SUGGESTIONS} suggestions.\n`,
  );
  console.log(
    "| Project | Sessions | Sure kept | All lasting kept | Passing kept | Repeats known | Statements, findings, suggestions | Refused | Failed | Median tokens |",
  );
  console.log(`|---|${"--:|".repeat(9)}`);
  for (const result of results) console.log(rowOf(result.series, [result]));
  console.log(rowOf("All", results));
  const missed = flags.sample || flags.series ? [] : missedTargets(results);
  if (missed.length > 0) console.log(`\nTargets missed: ${missed.join("; ")}.`);
  process.exitCode = missed.length > 0 ? 1 : 0;
}

if (hasShared("corpus/said.json")) {
  const scratch = scratchFolder();
  await main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
}
