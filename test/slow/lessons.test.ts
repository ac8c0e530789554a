import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tokensOf } from "../../src/learning/models/model.ts";
import { LEARNER_MARK } from "../../src/transcripts/calls/injected.ts";
import {
  type Act,
  author,
  CODEGEN,
  configure,
  edits,
  FILE,
  fails,
  LESSON,
  learnIn,
  learningRepo,
  MISSING_CLIENT,
  NAME,
  record,
  replies,
  runs,
  saveFile,
  says,
  scores,
  skillsOf,
  taught,
  transcript,
} from "../learning/support.ts";
import { Scratch, scratchFolder } from "../support/scratch.ts";
import { SECRETS } from "../support/secrets.ts";

const TEST_FAILS = fails("npm test", "AssertionError: expected 3 to equal 4");
const WRONG_FOLDER = [
  says("Fix it"),
  fails("npm test", 'npm error Missing script: "test"'),
  { ...runs("npm test", "12 passing"), cwd: "web" },
];
const PLAN = { model: "claude", dryRun: true };

test("a lesson becomes a short skill that says when to use it and where it came from", async () => {
  const repo = learningRepo();
  const { session } = await taught(repo, CODEGEN);
  const [skill] = await skillsOf(repo);
  expect(skill).toMatchObject({
    ...{ name: NAME, file: repo.path(FILE), basis: "observed-fix", trust: "well-formed", sessions: [session] },
    ...{ author: "openai-compatible:scripted", failing: "npm test", remedy: "npm run codegen" },
  });
  expect(skill?.description).toMatch(/^Use when running the tests in a fresh checkout, or when .*generated\/client/);
  expect(skill?.body.split("\n")).toEqual([
    "Why: The tests import generated code that is not checked in.",
    "",
    "1. Run `npm run codegen` before the tests.",
    "",
    "Check: `npm test`",
    "Basis: this was seen to fix the failure.",
  ]);
});

test.each<[string, Act[]]>([
  ["failed verifier", [says("Fix it"), runs("make"), scores(0)]],
  ["open failure", [says("Fix it"), TEST_FAILS]],
  ["correction", [says("Fix it"), edits("a.ts"), says("No, prices go through the money helper.")]],
  ["trap", CODEGEN],
  ["long detour", [TEST_FAILS, edits("a.ts"), TEST_FAILS, edits("b.ts"), TEST_FAILS, edits("c.ts"), runs("npm test")]],
  [
    "nothing went wrong",
    [says("Don't touch the API. Fix it."), TEST_FAILS, edits("a.ts"), runs("npm test"), replies()],
  ],
])("a session is judged: %s", async (reason, acts) => {
  const repo = learningRepo();
  record(repo, acts);
  expect((await learnIn(repo, PLAN)).sessions).toMatchObject([{ reason }]);
});

describe("the checks", () => {
  test.each([
    ["an invented command", { do: ["Run `npm run generate` first."] }, "`npm run generate` occurs in neither"],
    ["one without backticks", { do: ["Run npm run bootstrap first."] }, "`npm run bootstrap` occurs in neither"],
    ["an invented path", { do: ["Create config/client.json."] }, "`config/client.json` occurs in neither"],
    ["an invented flag", { do: ["Pass --fresh to the tests."] }, "`--fresh` occurs in neither"],
    ["a command that ran only with more words", { do: ["Run `npm codegen`."] }, "`npm codegen` occurs in neither"],
    ["a step that does not exist", { evidence: [40] }, "cites no step"],
    ["a trigger from one run", { when: "testing commit 4f9a2c1d" }, "accident"],
    ["a trigger that is a path", { when: "using ../../x" }, "accident"],
    ["a copy of our example", { cause: "The server read an old schema." }, "copies the example"],
    ["a step that is cut off", { do: ["Run `npm run codegen"] }, "cut off"],
    ["a shell line that never ran", { do: ["cd api && npm run codegen"] }, "nor a command that ran"],
    ["general advice", { do: ["Think carefully and verify assumptions."] }, "general advice"],
  ])("reject %s", async (_, changes, reason) => {
    const repo = learningRepo();
    expect(await taught(repo, CODEGEN, changes)).toMatchObject({
      outcome: "rejected",
      reason: expect.stringContaining(reason),
    });
    expect(await skillsOf(repo)).toEqual([]);
  });

  test.each<[object, Act[]?]>([
    [{ do: ["Run `npm run codegen && npm test`."] }],
    [{ do: ["Run `npm run codegen` first to avoid the missing generated client module."] }],
    [{ do: ["Instead of creating the file by hand, run `npm run codegen`."] }],
    [{ do: ["To avoid the error, run `npm run codegen` first."] }],
    [{ do: ["If you see `Cannot find module './generated/client'`, run `npm run codegen`."] }],
    [{ do: ["If you see `Cannot find module ...`, run `npm run codegen`."] }],
    [{ do: ["If `npm test` fails with a missing module error, run `npm run codegen`."] }],
    [{ do: ["Run npm scripts in order: `npm run codegen` first."] }],
    [{ do: ["Run `npm run codegen` by itself, not chained with &&."] }],
    [{ do: ["Run `npm run codegen`, even if login is handled for you."] }],
    [{ cause: "The `prisma` client is generated." }],
    [
      { do: ["Run `npm run codegen --schema ... --out gen`."] },
      CODEGEN.with(2, runs("npm run codegen --schema a.sql --out gen")),
    ],
    [
      { do: ["Run `npm test`, and never `npm test -- --watchAll`."] },
      [says("Fix it"), fails("npm test -- --watchAll", "error: unknown option '--watchAll'"), runs("npm test")],
    ],
    [{ do: ["Run `npm test` in `web`."] }, WRONG_FOLDER],
    [{ do: ["Run `cd web && npm test`."] }, WRONG_FOLDER],
    [{ when: "debugging the session store" }],
    [{ when: "testing ed25519 or ISO 27001 code" }],
    [{ when: "testing the /cart endpoint" }, CODEGEN.with(0, says("Add a discount to /cart."))],
    [{ cause: "The Express.js app imports generated code." }],
    [
      { cause: "The package lives in `src/`.", do: ["Run `PYTHONPATH=src pytest`."] },
      [says("Fix it"), fails("pytest", "No module named 'shop'"), runs("PYTHONPATH=src pytest")],
    ],
    [
      { do: ["Instead of `python -m pytest`, run `uv run pytest`."] },
      [says("Fix it"), fails("python -m pytest", "No module named pytest"), runs("uv sync"), runs("uv run pytest")],
    ],
  ])("pass a good lesson as an observed fix: %j", async (changes, acts = CODEGEN) => {
    const repo = learningRepo();
    expect(await taught(repo, acts, changes)).toMatchObject({ outcome: "learned", skill: { outcome: "added" } });
    expect(await skillsOf(repo)).toMatchObject([{ basis: "observed-fix" }]);
  });

  test("a remedy that the repository has but nobody ran is a hypothesis", async () => {
    const repo = learningRepo({ "package.json": '{ "scripts": { "codegen": "gen" } }' });
    await taught(repo, CODEGEN.slice(0, 2));
    expect(await skillsOf(repo)).toMatchObject([
      { basis: "hypothesis", body: expect.stringContaining("never seen to work") },
    ]);
  });

  test("an author that names what the session does not show is asked once more, and may say it in words", async () => {
    const repo = learningRepo();
    const model = await author(({ text }) => ({
      ...LESSON,
      do: [
        text.includes("not show `npx prisma generate`")
          ? "Generate the client before the tests."
          : "Run `npx prisma generate`.",
      ],
    }));
    await learnIn(repo, { ...model.options, sources: [record(repo, CODEGEN.slice(0, 2))] });
    expect(model.requests).toHaveLength(2);
    expect(await skillsOf(repo)).toMatchObject([{ basis: "hypothesis", body: expect.not.stringContaining("prisma") }]);
  });

  test("a lesson about this machine stays out of the tree", async () => {
    const repo = learningRepo();
    const missing = { ...fails("python report.py", "bash: python: command not found"), exitCode: 127 };
    await taught(repo, [says("Fix it"), missing, runs("python3 report.py")], { do: ["Run `python3 report.py`."] });
    expect(await skillsOf(repo)).toMatchObject([{ basis: "observed-fix", shared: false, status: "active" }]);
  });

  test("a remedy from a run that failed its verifier is a hypothesis", async () => {
    const repo = learningRepo();
    await taught(repo, [...CODEGEN, scores(0)]);
    expect(await skillsOf(repo)).toMatchObject([{ basis: "hypothesis" }]);
  });

  test("a browser that was missing, was installed and then worked is never to be avoided", async () => {
    const repo = learningRepo();
    const session = [
      says("Check the page"),
      fails("npx playwright test", "Error: browserType.launch: Executable doesn't exist at /cache/chromium"),
      runs("npx playwright install"),
      runs("npx playwright test", "3 passed"),
    ];
    const lesson = { when: "running browser tests", avoid: "npx playwright test", check: "" };
    expect(await taught(repo, session, { ...lesson, do: ["Do not use the browser; it is missing."] })).toMatchObject({
      reason: "it says to avoid something that worked once it was set up",
    });
    await taught(repo, session, { ...lesson, do: ["Run `npx playwright install` first."] });
    const [skill] = await skillsOf(repo);
    expect(skill?.body).toContain("npx playwright install");
    expect(skill?.body).not.toMatch(/avoid/i);
  });

  test("a lesson in the user's own words stays out of the tree", async () => {
    const repo = learningRepo();
    const words = "prices always go through the money helper in this shop";
    await taught(repo, [says("Fix it"), edits("a.ts"), says(`No, ${words}`)], {
      when: "changing prices",
      do: [words],
      check: "",
    });
    expect(await skillsOf(repo)).toMatchObject([{ basis: "user-said", shared: false, status: "active" }]);
    expect(repo.git("status", "--porcelain")).toBe("");
  });
});

test('"no lesson" is an answer, and is not asked for twice', async () => {
  const repo = learningRepo();
  const model = await author({ cause: "A typo.", evidence: [], hasLesson: false });
  record(repo, CODEGEN);
  expect((await learnIn(repo, model.options)).sessions).toMatchObject([{ outcome: "no-lesson" }]);
  await learnIn(repo, model.options);
  expect(model.requests).toHaveLength(1);
  expect(await skillsOf(repo)).toEqual([]);
});

test("a near twin is revised, a weaker telling changes nothing, and a known trap costs no call", async () => {
  const repo = learningRepo({ "package.json": '{ "scripts": { "codegen": "gen" } }' });
  const guess = await taught(repo, CODEGEN.slice(0, 2));
  const proof = await taught(repo, CODEGEN, {
    when: "testing after a clone",
    do: ["Generate the client: `npm run codegen`."],
  });
  expect(await skillsOf(repo)).toMatchObject([
    { name: NAME, basis: "observed-fix", sessions: [guess.session, proof.session] },
  ]);
  const proven = repo.read(FILE);
  expect(proven).toContain("Use when running the tests in a fresh checkout, or when testing after a clone, or when a");
  expect(await taught(repo, CODEGEN.slice(0, 2))).toMatchObject({ outcome: "known" });
  expect(await taught(repo, CODEGEN)).toMatchObject({ outcome: "skipped" });
  expect(repo.read(FILE)).toBe(proven);
});

test("a trivial session makes no call and changes no skill", async () => {
  const repo = learningRepo();
  await taught(repo, CODEGEN);
  repo.commit();
  const model = await author({ ...LESSON, do: ["Run `ls`."] });
  record(repo, [says("What is in here?"), runs("ls"), replies()]);
  await learnIn(repo, model.options);
  await learnIn(repo, { sources: ["last"] });
  expect(model.requests).toEqual([]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a long session fits a small window with its decisive steps", async () => {
  const repo = learningRepo();
  configure(repo, { contextTokens: 2048 });
  const noise = (from: number) =>
    Array.from({ length: 400 }, (_, index) => runs(`node tools/report-${from + index}.js`));
  record(repo, [CODEGEN[0]!, ...noise(0), ...CODEGEN.slice(1), ...noise(400)]);
  const request = (await learnIn(repo, PLAN)).sessions[0]!.request!;
  expect(tokensOf(request)).toBeLessThan(2048 * 0.6);
  for (const kept of ["Add a discount", "[402] RAN `npm test` -> FAILED", "[403] RAN `npm run codegen`"]) {
    expect(request.prompt).toContain(kept);
  }
});

test("the author sees where a command ran, where its lines part, and that it never ended", async () => {
  const repo = learningRepo();
  const script = runs("mkdir gen\nnpm run codegen");
  record(repo, [...WRONG_FOLDER, { ...script, escalated: true }, { ...fails("timeout 9 make", ""), exitCode: 124 }]);
  const { prompt } = (await learnIn(repo, PLAN)).sessions[0]!.request!;
  expect(prompt).toContain("RAN `npm test` in web");
  expect(prompt).toContain("RAN `mkdir gen \\n npm run codegen` outside the sandbox");
  expect(prompt).toContain("RAN `timeout 9 make` -> STOPPED");
});

test("a dry run shows exactly what is then sent, and no secret is in it", async () => {
  const repo = learningRepo();
  const model = await author(LESSON);
  record(repo, [...CODEGEN, ...SECRETS.map(({ text }) => says(text))]);
  const { request } = (await learnIn(repo, { ...model.options, dryRun: true })).sessions[0]!;
  expect(model.requests).toEqual([]);
  await learnIn(repo, model.options);
  const { messages, response_format } = model.requests[0]!.body;
  expect([messages[0].content, messages[1].content, response_format.json_schema.schema]).toEqual(
    Object.values(request!),
  );
  expect(SECRETS.filter(({ secret }) => request?.prompt.includes(secret))).toEqual([]);
});

test("--failed-only sends nothing of a passing run, and works where there is no repository", async () => {
  const folder = new Scratch(scratchFolder());
  const trials = scratchFolder();
  saveFile(join(trials, "a.json"), transcript([...CODEGEN, scores(0)]));
  saveFile(join(trials, "b.json"), transcript([...CODEGEN, runs("node the-solution.js"), scores(1)]));
  saveFile(join(trials, "c.json"), transcript([...CODEGEN, runs("node the-solution.js")]));
  saveFile(join(trials, "learner.json"), transcript([says(`${LEARNER_MARK} node the-solution.js`), TEST_FAILS]));
  const model = await author((request) => ({ ...LESSON, evidence: [Number(/\[(\d+)\] RAN/.exec(request.text)?.[1])] }));
  const { stdout } = await folder.runAsync(["learn", trials, "--failed-only", "--json", ...model.flags]);
  expect(JSON.parse(stdout).skills).toMatchObject([{ name: NAME, file: folder.path(FILE) }]);
  expect(model.requests).toHaveLength(1);
  expect(model.requests[0]?.text).toContain(MISSING_CLIENT.slice(7));
  expect(model.requests[0]?.text).not.toContain("the-solution");
  expect((await folder.runAsync(["learn", trials, "--failed-only", ...model.flags])).stdout).toContain(
    "No skill from 1 session: learned from already.\nNo skill from 2 sessions: not known to have failed.",
  );
});

test.each([
  [{ sources: ["missing.jsonl"] }, 'no file or folder "missing.jsonl"'],
  [{ sources: ["nobody"] }, 'no session "nobody"'],
  [{ model: "gpt:5" }, 'Unknown provider "gpt"'],
  [{ model: "openai-compatible:qwen" }, "--base-url"],
  [{ model: "openai-compatible:qwen", baseUrl: "localhost:11434" }, "is not an address"],
])("%j is refused with its cause", async (options, message) => {
  await expect(learnIn(learningRepo(), options)).rejects.toThrow(message);
});
