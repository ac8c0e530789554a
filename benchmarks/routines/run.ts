// Which routines of five public projects are found, and which get a skill. The method is in docs/measurements.md.
//
//   npm run bench:routines -- [--model PROVIDER:NAME] [--base-url URL] [--out FILE]
//
// `--out` saves each skill with the runs that it came from, for a judge.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openModels } from "../../src/learning/models/model.ts";
import { routinesIn } from "../../src/learning/routines/find.ts";
import { routineOffers } from "../../src/learning/routines/offers.ts";
import { runText } from "../../src/learning/routines/question.ts";
import { latestRequests } from "../../src/learning/routines/skill.ts";
import { writeRoutines } from "../../src/learning/routines/write.ts";
import { settingsFile } from "../../src/learning/settings.ts";
import { listSkills } from "../../src/learning/skills/catalog.ts";
import { skillsMatchingPrompt } from "../../src/learning/skills/match.ts";
import type { SkillDraft } from "../../src/learning/skills/skill.ts";
import { importHistory } from "../../src/lifecycle/import.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { Store } from "../../src/memory/store.ts";
import { writeText } from "../../src/project/files.ts";
import { hasShared, SHARED, scratchFolder } from "../../test/support/scratch.ts";

const { values: flags } = parseArgs({
  options: { model: { type: "string", default: "none" }, "base-url": { type: "string" }, out: { type: "string" } },
});

interface Label {
  series: string;
  name: string;
  examples: string[];
}

/** The skills that a model wrote, or with none those on offer. */
async function skillsOf(store: Store): Promise<SkillDraft[]> {
  const models = openModels({ model: flags.model, baseUrl: flags["base-url"] });
  if (!models) return routineOffers(store).map(({ draft }) => draft);
  for await (const { cues, outcome, reason = "", skill } of writeRoutines(store, latestRequests(store), models)) {
    console.log(`  ${cues.join(", ")}: ${skill?.outcome ?? outcome} ${skill?.reason ?? ""} ${reason}`);
  }
  return listSkills(store).filter((skill, index, all) => all.findIndex(({ name }) => name === skill.name) === index);
}

async function measure(store: Store, series: string, labels: Label[]): Promise<object[]> {
  console.log(series);
  await importHistory(store, { paths: [join(SHARED, "corpus/series", series)] });
  const history = latestRequests(store).sort((a, b) => a.turn.at.localeCompare(b.turn.at));
  const skills = await skillsOf(store);
  console.log(`  ${history.length} requests, ${routinesIn(history).length} routines, ${skills.length} skills`);
  for (const { name, examples } of labels) {
    const told = examples.map((example) => skillsMatchingPrompt(skills, example).map((skill) => skill.name));
    const names = [...new Set(told.flat())].join(", ") || "no skill";
    console.log(`  "${name}": ${names}, at ${told.filter((some) => some[0]).length} of ${told.length} examples`);
  }
  return skills.map((skill) => {
    const asked = history.filter(({ turn }) => skillsMatchingPrompt([skill], turn.text).length > 0);
    return { series, ...skill, runs: asked.map(runText) };
  });
}

async function main(scratch: string): Promise<void> {
  // The user's own settings, records and daily cap stay out of it.
  Object.assign(process.env, { XDG_CONFIG_HOME: join(scratch, "config"), XDG_DATA_HOME: join(scratch, "data") });
  writeText(settingsFile(), JSON.stringify({ timeoutSeconds: 3_600 }));
  const labels: Label[] = JSON.parse(readFileSync(join(SHARED, "corpus/said.json"), "utf8")).routines;
  const written: object[] = [];
  for (const series of readdirSync(join(SHARED, "corpus/series")).sort()) {
    const root = join(scratch, series);
    execFileSync("git", ["init", "--quiet", root]);
    const own = labels.filter((label) => label.series === series);
    written.push(...(await withStore(root, (store) => measure(store, series, own))));
  }
  if (flags.out) writeFileSync(flags.out, JSON.stringify(written, null, 2));
}

if (hasShared("corpus/said.json")) {
  const scratch = scratchFolder();
  await main(scratch).finally(() => rmSync(scratch, { recursive: true, force: true }));
} else console.log("Skipped: the corpus is not here.");
