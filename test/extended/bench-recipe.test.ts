import { cpSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { runAgentTier } from "../../src/bench/tiers/agent.ts";
import { bash, paintTasks, recipeLines, runOptions, serve } from "../bench/support.ts";
import { BIN, cleanEnv, Scratch, scratchFolder } from "../support/scratch.ts";

const LESSON = {
  cause: "The colour was written without reading the palette.",
  evidence: [2],
  hasLesson: true,
  when: "choosing a banner colour",
  do: ["Read `colour.txt` before you overwrite it."],
  avoid: "",
  check: "",
};

test("the Terminal-Bench recipe's own commands learn with two authors and give one table", async () => {
  const { url, requests } = await serve(({ body, text }) => {
    if (body.model !== "agent") return JSON.stringify(LESSON);
    return text.includes("Exit 0") ? "Done." : bash(`echo ${text.includes("for easy") ? "teal" : "pink"} > colour.txt`);
  });
  // Our runner writes Harbor's layout, so its trials stand in for the three `harbor run` lines.
  const options = runOptions({
    tasks: paintTasks("easy", "hard").root,
    agent: "shell",
    agentModel: ["agent"],
    agentUrl: url,
    attempts: 3,
  });
  await runAgentTier(options);
  const folder = new Scratch(scratchFolder());
  for (const job of ["baseline", "own-skills", "strong-skills"]) {
    cpSync(join(options.out, "trials/agent/none"), folder.path("jobs", job), { recursive: true });
  }

  const ours = recipeLines().filter((line) => !/^(?:harbor |URL=)/.test(line));
  const script = [
    `carryover() { node "${BIN}" "$@"; }`,
    ...ours,
    "ls own/.agents/skills/*/SKILL.md strong/.agents/skills/*/SKILL.md",
  ];
  const env = { ...cleanEnv(folder.home), URL: url };
  const { stdout } = await execa("bash", ["-ec", script.join("\n")], {
    cwd: folder.root,
    env,
    extendEnv: false,
    stdin: "ignore",
  });

  expect(stdout).toMatch(
    /\| baseline \| 3 of 6 .*\n\| own-skills \| 3 of 6 .*undecided.*\n\| strong-skills \| 3 of 6 /,
  );
  const asked = requests.filter(({ body }) => body.model !== "agent");
  expect(new Set(asked.map(({ body }) => body.model)).size).toBe(2);
  expect(asked.filter(({ text }) => text.includes("teal"))).toEqual([]);
});
