import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { nameFor } from "../../src/learning/skills/naming.ts";
import { scratchFolder } from "../support/scratch.ts";
import {
  type Act,
  author,
  CODEGEN,
  edits,
  fails,
  LESSON,
  learnIn,
  learningRepo,
  NAME,
  record,
  runs,
  saveFile,
  says,
  scores,
  skillsOf,
  taught,
  transcript,
} from "./support.ts";

const PLAN = { model: "claude", dryRun: true };

describe("what the author is shown", () => {
  test("that a trial ran out of time, and what its commands were waiting for", async () => {
    const trial = join(scratchFolder(), "serve__a1b2c3d");
    const acts = [
      says("Serve the site"),
      { ...fails("timeout 60 apt-get install tzdata", `${"Unpacking\n".repeat(200)}Geographic area:`), exitCode: 124 },
      runs("apt-get install nginx | tail -1", "Waiting for cache lock"),
      { ...runs("nginx"), exitCode: undefined },
    ];
    saveFile(join(trial, "agent/trajectory.json"), transcript(acts));
    const result = {
      verifier_result: { rewards: { reward: 0 } },
      exception_info: { exception_type: "AgentTimeoutError" },
    };
    saveFile(join(trial, "result.json"), JSON.stringify(result));
    const { prompt } = (await learnIn(learningRepo(), { ...PLAN, sources: [trial] })).sessions[0]!.request!;
    expect(prompt).toMatch(
      /STOPPED.*Geographic area:.*\n.*Waiting for cache lock.*\n.*`nginx` -> NEVER RETURNED.*\nTIME RAN OUT/,
    );
  });

  test("the user's words to their end, and not what the harness says in every task", async () => {
    const repo = learningRepo();
    const rules = `Rules of the harness: ${"one call at a time. ".repeat(100)}`;
    const correction = `No, ${"look at how the totals are built, ".repeat(200)}and round half even.`;
    record(repo, [says(`${rules}\n\nSum the cart.`), edits("a.ts"), says(correction), scores(0)], { task: "sum" });
    record(repo, [says(`${rules}\n\nSort the cart.`), scores(0)], { task: "sort" });
    const { prompt } = (await learnIn(repo, PLAN)).sessions[0]!.request!;
    expect(prompt).toMatch(/USER "Sum the cart\.".*round half even\./s);
    expect(prompt).not.toContain("Rules of the harness");
  });
});

describe("a failed run beside a passing one", () => {
  const FAILED = [
    says("Install it"),
    runs("make"),
    runs("./tool --version"),
    fails("./smoke.sh", "Error: no tool"),
    scores(0),
  ];
  const PASSED = [
    says("Install it"),
    runs("make"),
    runs("make install"),
    runs("./tool --version"),
    runs("./smoke.sh"),
    scores(1),
  ];

  async function lesson(changes: object, failedOnly = false, passed: Act[] = PASSED) {
    const repo = learningRepo();
    for (const acts of [FAILED, passed]) record(repo, acts, { task: "install" });
    const model = await author({
      ...LESSON,
      when: "installing a tool",
      do: ["Run `make install`."],
      check: "",
      ...changes,
    });
    await learnIn(repo, { ...model.options, failedOnly });
    return { sent: model.requests[0]?.text, skill: (await skillsOf(repo))[0] };
  }

  test("makes what only the passing run did an observed fix", async () => {
    const { sent, skill } = await lesson({ check: "./smoke.sh" });
    expect(sent).toMatch(/same task PASSED.*make install/s);
    expect(skill).toMatchObject({ basis: "observed-fix", body: expect.stringContaining("Check: `./smoke.sh`") });
    expect(skill?.sessions).toHaveLength(2);
  });

  test("what both did is no fix, and a check that passed in both is left off", async () => {
    const { skill } = await lesson({ do: ["Run `make` again."], check: "./tool --version" });
    expect(skill).toMatchObject({ basis: "hypothesis", body: expect.not.stringContaining("Check") });
  });

  test("so is a check that failed in both", async () => {
    const { skill } = await lesson({ check: "./smoke.sh" }, false, PASSED.with(4, FAILED[3]!));
    expect(skill?.body).not.toContain("Check");
  });

  test("--failed-only shows no passing run", async () => {
    const { sent, skill } = await lesson({}, true);
    expect(sent).not.toContain("make install");
    expect(skill).toBeUndefined();
  });
});

test("twins in other words are merged, and the revision keeps the earlier steps", async () => {
  const repo = learningRepo();
  const acts = [
    says("Build sqlite with coverage and put it on the PATH"),
    runs("./configure --enable-gcov"),
    runs("make"),
    scores(0),
  ];
  await taught(repo, acts, {
    when: "building sqlite with coverage",
    do: ["Pass `--enable-gcov` when you configure sqlite."],
  });
  await taught(repo, acts, {
    when: "compiling sqlite for coverage reports",
    do: ["Link the sqlite binary into a folder on the PATH."],
  });
  expect(await skillsOf(repo)).toMatchObject([
    { body: expect.stringMatching(/1\. Pass `--enable-gcov`.*\n2\. Link the sqlite/) },
  ]);
});

test.each(["Use when", "Use when: use when", "Use this skill when"])(
  'a trigger that starts with "%s" has it once',
  async (start) => {
    const repo = learningRepo();
    await taught(repo, CODEGEN, { when: `${start} ${LESSON.when}` });
    expect(await skillsOf(repo)).toMatchObject([
      { name: NAME, description: expect.stringMatching(/^Use when running/) },
    ]);
    expect(nameFor("Use when use-when-building")).toBe("use-when-building");
  },
);

test.each<[object, string?]>([
  [{ cause: "`npm publish` packs generated code that is not checked in." }],
  [{ do: ["Before `npm publish`, run `npm run codegen`."] }],
  [{ avoid: "npm publish" }],
  [{ do: ["Run `npm install` to add the packages, then `npm run codegen`."] }],
  [{ do: ["Run `npm run codegen`, then `npm publish`."] }, "It publishes work."],
  [{ do: ["Run `npm install left-pad`."] }, "It adds a package."],
])("hazards are judged by the commands that a lesson orders: %j", async (changes, reason) => {
  const acts = [...CODEGEN, fails("npm publish", "npm error E403"), runs("npm install"), runs("npm install left-pad")];
  const { skill } = await taught(learningRepo(), acts, changes);
  expect([skill?.outcome, skill?.reason]).toEqual([reason ? "held" : "added", reason]);
});

test("an ATIF shell call is known by its shape, and calls that were not understood are reported", async () => {
  const call = (id: string, function_name: string, args: object, extra = {}) => ({
    ...{ source: "agent", message: "", tool_calls: [{ tool_call_id: id, function_name, arguments: args }], extra },
    observation: { results: [{ source_call_id: id, content: "No rule to make target" }] },
  });
  const file = (...steps: object[]): string =>
    saveFile(
      join(scratchFolder(), "run.json"),
      JSON.stringify({
        schema_version: "ATIF-v1.7",
        agent: { name: "a" },
        steps: [{ source: "user", message: "Build" }, ...steps],
      }),
    );
  const odd = [call("b", "browse", { page: "home" }), call("c", "editor", { command: "view", path: "a.c" })];
  const repo = learningRepo();
  const path = file(call("a", "exec", { command: "make all" }, { exec_exit_code: 2 }), ...odd);
  expect(repo.json("import", path).files).toMatchObject([
    { commands: 1, errored: 1, unknownTools: ["browse", "editor"] },
  ]);
  expect(repo.cli("import", path)).toContain("Did not understand the calls of browse, editor");
  expect((await learnIn(repo, { sources: [file(...odd)] })).skipped).toMatchObject([
    { reason: expect.stringContaining("browse") },
  ]);
});
