import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { indexFileOf, withStore } from "../../src/lifecycle/open.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { locateProject } from "../../src/project/project.ts";
import { journals } from "../support/journals.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { briefOf, found } from "../support/store.ts";
import { fileOf, folderOf, importInto, journalled, outline, STORY } from "./support.ts";
import {
  ClaudeWriter,
  claudeStory,
  codexExecution,
  codexLines,
  copilotStory,
  FAILURE,
  jsonLines,
  openCodeStory,
  ROOT,
  STORIES,
  textOfStory,
  timeAt,
} from "./writers.ts";

const seed = 20260304;
const MISSING = 'npm error Missing script: "test"';

function trapSession(id: string, second: number): string {
  return new ClaudeWriter(id, { second })
    .prompt("Run the tests.")
    .bash(`${id}a`, "npm test", 1, MISSING)
    .bash(`${id}b`, "pnpm vitest run", 0, " Tests  3 passed (3)").text;
}

function hear(repo: Scratch, host: string, events: object[]) {
  const stamped = events.map((event) => ({ at: new Date().toISOString(), output: "", ...event }) as Event);
  return withStore(repo.root, (store) => observe(store, { host, id: "s1", origin: "live", root: repo.root }, stamped));
}

test("the command says what it learned and how to share it, and leaves the working tree alone", async () => {
  const repo = createRepo();
  const folder = folderOf({ "a.jsonl": trapSession("a", 0), "b.jsonl": trapSession("b", 100), "other.jsonl": "[1]" });
  const { status, stdout, stderr } = repo.run(["import", folder.root]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/of 2 sessions.*Learned:.*`npm test` fails.*`pnpm vitest run` works.*carryover share/s);
  expect(stderr).toContain(folder.path("other.jsonl"));
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(await briefOf(repo)).toContain("`pnpm vitest run` works");
  expect(repo.run(["import", folder.path("other.jsonl")]).status).toBe(1);
});

test("a trap is listed before a fault that one session edited away", async () => {
  const defect = new ClaudeWriter("b", { second: 100 })
    .prompt("Fix the total.")
    .bash("b1", "npm run check", 1, FAILURE)
    .bash("b2", "npm run check", 1, FAILURE)
    .edit("b3", `${ROOT}/src/cart.js`)
    .bash("b4", "npm run check", 0, "ok");
  const trap = new ClaudeWriter("a")
    .bash("a1", "python x.py", 127, "python: command not found")
    .bash("a2", "python3 x.py", 0, "ok");
  const { learned } = await importInto(createRepo(), [fileOf(trap.text), fileOf(defect.text)]);
  expect(learned.map(({ text }) => text)).toEqual([
    expect.stringContaining("python3"),
    expect.stringContaining("editing"),
  ]);
});

test("a dry run counts and changes nothing", async () => {
  const repo = createRepo();
  const file = fileOf(claudeStory().text);
  const dry = await importInto(repo, [file], { dryRun: true });
  expect(journalled(repo)).toEqual([]);
  expect(await importInto(repo, [file])).toMatchObject({ files: dry.files, events: dry.events });
});

test("sessions are learned from in the order in which they ran, whatever their files are called", async () => {
  const repo = createRepo();
  const again = new ClaudeWriter("s2", { second: 100 }).bash("d", "npm test", 1, FAILURE);
  await importInto(repo, [folderOf({ "a.jsonl": again.text, "z.jsonl": claudeStory().text }).root]);
  expect(await found(repo, { kind: "failure" })).toMatchObject([{ status: "open", occurrences: 2 }]);
});

describe("a second import", () => {
  test("reads only what was added, also once the index is deleted", async () => {
    const repo = createRepo();
    const padded = (command: string): ClaudeWriter =>
      claudeStory().say("x ".repeat(2000)).bash("m", command).say("y ".repeat(2000), "end_turn");
    const file = fileOf(padded("echo one").text);
    await importInto(repo, [file]);
    removeDatabase(indexFileOf(locateProject(repo.root)));
    // A change in the middle shows whether that part is read again.
    writeFileSync(file, padded("echo one").bash("n", "ls").text.replaceAll('"m"', '"M"'));
    expect(await importInto(repo, [file])).toMatchObject({ events: 1, files: [{ commands: 4 }] });
  });

  test("notes a change of branch", async () => {
    const [repo, file] = [createRepo(), fileOf(claudeStory().text)];
    await importInto(repo, [file]);
    appendFileSync(file, new ClaudeWriter("s1", { second: 60, gitBranch: "tax" }).prompt("Now the tax.").text);
    await importInto(repo, [file]);
    expect(journalled(repo).flatMap((event) => (event.kind === "start" ? event.branch : []))).toEqual(["main", "tax"]);
  });

  test("adds nothing from a copy, or when its bookmarks are lost", async () => {
    const repo = createRepo();
    const texts = STORIES.map(textOfStory);
    const files = texts.map(fileOf);
    await importInto(repo, files);
    expect((await importInto(repo, texts.map(fileOf))).events).toBe(0);
    rmSync(repo.path(".git/carryover/imports"), { recursive: true });
    expect((await importInto(repo, files)).events).toBe(0);
  });

  test("finds what is new in a document that was rewritten", async () => {
    const repo = createRepo();
    const story = openCodeStory();
    const file = fileOf(JSON.stringify({ ...story, messages: story.messages.slice(0, 1) }));
    await importInto(repo, [file]);
    writeFileSync(file, JSON.stringify(story));
    await importInto(repo, [file]);
    expect(outline(journalled(repo))).toEqual(STORY);
  });

  test("that runs at the same time adds nothing either", async () => {
    const repo = createRepo();
    const file = fileOf(claudeStory().text);
    const runs = await Promise.all([1, 2].map(() => repo.runAsync(["import", file])));
    expect(runs.map(({ status }) => status)).toEqual([0, 0]);
    expect(outline(journalled(repo))).toEqual(STORY);
  });
});

describe("import in pieces equals import at once", () => {
  const repo = createRepo();

  /** The words that a piece ends with are taken to close the turn, and may prove not to have. */
  function steps(events: Event[]): string[] {
    const said = events.filter((event) => event.kind !== "turn-end" || event.text);
    return outline(said).map((line) => line.replace(/^turn-end/, "message"));
  }

  async function importInPieces(text: string, cuts: number[]) {
    rmSync(repo.path(".git/carryover"), { recursive: true, force: true });
    const bytes = Buffer.from(text);
    const file = fileOf("");
    const ends = [...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
    let counts: object = {};
    for (const [index, end] of ends.entries()) {
      appendFileSync(file, bytes.subarray(ends[index - 1] ?? 0, end));
      counts = { ...(await importInto(repo, [file])).files[0], path: "" };
    }
    const failures = (await found(repo, { kind: "failure", all: true })).map(({ text, status, occurrences, fix }) => ({
      text,
      status,
      occurrences,
      fix,
    }));
    return {
      counts,
      events: steps(journalled(repo)),
      failures: failures.sort((a, b) => a.text.localeCompare(b.text)),
    };
  }

  const cuts = fc.array(fc.nat(), { minLength: 1, maxLength: 4 });

  test("for any session, cut at any bytes", async () => {
    const moves: ((writer: ClaudeWriter, id: string) => unknown)[] = [
      (writer) => writer.prompt("Réessaie, 再试一次."),
      (writer) => writer.say("Looking."),
      (writer) => writer.say("Done.", "end_turn"),
      (writer, id) => writer.bash(id, "npm test", 1, FAILURE),
      (writer, id) => writer.bash(id, "npm test", 0, "ok"),
      (writer, id) => writer.edit(id, "src/cart.js"),
      (writer, id) => writer.use(id, "Bash", { command: "make" }).bash(`${id}b`, "ls").answer(id, "Exit code 2", true),
    ];
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...moves), { minLength: 4, maxLength: 14 }),
      cuts,
      async (chosen, at) => {
        const writer = new ClaudeWriter("s1");
        for (const [index, move] of chosen.entries()) move(writer, `c${index}`);
        expect(await importInPieces(writer.text, at)).toEqual(await importInPieces(writer.text, []));
      },
    );
    await fc.assert(property, { seed, numRuns: Number(process.env.CARRYOVER_TEST_FUZZ_RUNS ?? 12) });
  });

  test.each(STORIES.filter(({ content }) => "lines" in content))("for $name", async (story) => {
    const text = textOfStory(story);
    const atOnce = await importInPieces(text, []);
    const property = fc.asyncProperty(cuts, async (at) => {
      expect(await importInPieces(text, at)).toEqual(atOnce);
    });
    await fc.assert(property, { seed, numRuns: Number(process.env.CARRYOVER_TEST_FUZZ_RUNS ?? 2) });
  });
});

describe("a session that hooks saw", () => {
  const LIVE = [
    { kind: "start" },
    { kind: "prompt", text: "Fix the total." },
    { kind: "command", callId: "c1", command: "npm test", status: "error", exitCode: 1, output: FAILURE },
    { kind: "edit", callId: "c2", paths: ["src/cart.js"] },
    { kind: "command", callId: "c3", command: "npm test", status: "ok" },
    { kind: "turn-end", text: "Fixed." },
  ];

  test("counts once", async () => {
    const repo = createRepo();
    await hear(repo, "claude-code", LIVE);
    expect((await importInto(repo, [fileOf(claudeStory("s1", repo.root).text)])).events).toBe(0);
    expect(await found(repo, { kind: "failure" })).toMatchObject([{ status: "resolved", occurrences: 1 }]);
  });

  test("counts once where hooks give no call ids, and a run that they missed later is still new", async () => {
    const repo = createRepo();
    const story = copilotStory("s1", repo.root);
    await hear(
      repo,
      "copilot",
      LIVE.map((event) => ({ ...event, callId: undefined })),
    );
    const again = story.slice(2, 4).map((record) => JSON.parse(JSON.stringify(record).replace('"c1"', '"c4"')));
    await importInto(repo, [fileOf(jsonLines([...story, ...again]))]);
    expect(outline(journalled(repo))).toEqual([...STORY, "npm test -> error"]);
  });

  test("gains a refusal's reason and a missing exit code, but no failure that would land after its fix", async () => {
    const repo = createRepo();
    await hear(repo, "claude-code", [...LIVE.slice(0, 2), { ...LIVE[4], status: "unknown" }, LIVE[5] as object]);
    const writer = new ClaudeWriter("s1", { cwd: repo.root })
      .prompt("Fix the total.")
      .use("r", "Bash", { command: "pip install x" })
      .answer("r", "The user doesn't want to proceed, the user said:\nuse uv", true)
      .bash("c1", "npm test", 1, FAILURE)
      .bash("c3", "npm test")
      .say("Fixed.");
    await importInto(repo, [fileOf(writer.text)]);
    expect(outline(journalled(repo)).slice(3)).toEqual([
      "pip install x -> rejected",
      "feedback use uv",
      "npm test -> ok",
    ]);
  });

  test("gains the work from before the hooks were installed", async () => {
    const repo = createRepo();
    await hear(repo, "claude-code", LIVE.slice(5));
    await importInto(repo, [fileOf(claudeStory("s1", repo.root).text)]);
    expect(outline(journalled(repo)).sort()).toEqual(STORY.toSorted());
  });
});

test("many sessions at once teach what they teach one by one, and report their progress", async () => {
  const files = Array.from({ length: 24 }, (_, index) => {
    const { text } = claudeStory(`s${index}`).bash(
      "x",
      `tool${index} build`,
      127,
      `bash: tool${index}: command not found`,
    );
    return fileOf(text.replaceAll("2026-03", `${2000 + index}-03`));
  });
  const [together, apart] = [createRepo(), createRepo()];
  const progress: number[] = [];
  const { learned } = await importInto(together, files, { onProgress: (done) => progress.push(done) });
  const pieces = [await importInto(apart, files.slice(0, 12)), await importInto(apart, files.slice(12))];
  const texts = (records: { text: string }[]) => records.map(({ text }) => text).sort();
  expect(texts(learned)).toContainEqual(expect.stringContaining("tool23"));
  expect(texts(learned)).toEqual(texts(pieces.flatMap((piece) => piece.learned)));
  expect(progress).toEqual(files.map((_, index) => index + 1));
});

describe("a fork's copied history counts once", () => {
  test("in Claude Code, whichever is imported first", async () => {
    const files = [fileOf(claudeStory("s1").text), fileOf(claudeStory("s2").bash("f", "ls").text)];
    for (const order of [files, files.toReversed()]) {
      const repo = createRepo();
      for (const file of order) await importInto(repo, [file]);
      expect(outline(journalled(repo))).toEqual([...STORY, "ls -> ok"]);
    }
  });

  test("when its command holds a secret, and when several sessions branch off", async () => {
    const story = (id: string) => claudeStory(id).bash("p", "PGPASSWORD=hunter22 psql");
    const repo = createRepo();
    const stories = [story("s1"), story("s2").bash("f", "ls"), story("s3").bash("g", "pwd")];
    await importInto(
      repo,
      stories.map(({ text }) => fileOf(text)),
    );
    expect(outline(journalled(repo))).toEqual([...STORY, "PGPASSWORD=[redacted] psql -> ok", "ls -> ok", "pwd -> ok"]);
  });

  test("in Codex, which names the parent", async () => {
    const repo = createRepo();
    const parent = codexLines({}, [codexExecution("a", "make", 2)]);
    const fork = codexLines({ id: "s2", forked_from_id: "s1" }, [
      codexExecution("a", "make", 2),
      codexExecution("b", "ls", 0),
    ]);
    await importInto(repo, [fileOf(jsonLines(parent)), fileOf(jsonLines(fork).replaceAll("2026-03", "2026-04"))]);
    expect(journals(repo).map(({ events }) => outline(events))).toEqual([["make -> error"], ["ls -> ok"]]);
  });

  test("when hooks saw the parent, by their own clock", async () => {
    const repo = createRepo();
    await hear(repo, "claude-code", [
      { kind: "prompt", text: "Fix the total.", at: timeAt(1) },
      { kind: "turn-end", text: "Fixed.", at: timeAt(9) },
    ]);
    const talk = (id: string) =>
      new ClaudeWriter(id).prompt("Fix the total.").bash("c", "ls").bash("d", "ls").say("Fixed.");
    await importInto(repo, [fileOf(talk("s1").text), fileOf(talk("s2").prompt("Now the tax.").text)]);
    expect(outline(journalled(repo)).filter((line) => !line.startsWith("ls"))).toEqual([
      "prompt Fix the total.",
      "turn-end Fixed.",
      "prompt Now the tax.",
    ]);
  });

  test("but another day's session with the same call ids is no fork", async () => {
    const repo = createRepo();
    await importInto(repo, [
      fileOf(claudeStory("s1").text),
      fileOf(claudeStory("s2").text.replaceAll("2026-03", "2026-04")),
    ]);
    expect(outline(journalled(repo))).toEqual([...STORY, ...STORY]);
  });
});

test("no secret reaches any file, not even from a command that awaits its result", async () => {
  const repo = createRepo();
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const writer = new ClaudeWriter("s1")
    .prompt(`Use ${secret}`)
    .bash("a", "env", 1, secret)
    .use("b", "Bash", { command: `gh --token ${secret}` });
  await importInto(repo, [fileOf(writer.text)]);
  const files = readdirSync(repo.path(".git/carryover"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const written = files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1")).join("");
  expect(written).toContain("gh --token [redacted]");
  expect(written).not.toContain(secret);
});
