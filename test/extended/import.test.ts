import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import type { ImportedFile } from "../../src/lifecycle/import.ts";
import { toSlashes } from "../../src/project/paths.ts";
import { Database } from "../../src/project/sqlite.ts";
import { BIN, cleanEnv, createRepo, hasShared, SHARED, scratchFolder } from "../support/scratch.ts";
import { eventsIn, importInto, journalled } from "../transcripts/support.ts";
import { ClaudeWriter, FAILURE, openCodeStory } from "../transcripts/writers.ts";

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(SHARED, ...path), "utf8"));

describe.skipIf(!hasShared("corpus"))("the corpus", () => {
  const corpus = join(SHARED, "corpus");

  test("import --json matches the expected counts of every file, and again adds nothing", () => {
    const repo = createRepo();
    const { files, skipped } = repo.json("import", corpus);
    const counted = files.map(({ path, lostLines: _lost, unknownTools: _unknown, ...counts }: ImportedFile) => [
      toSlashes(relative(corpus, path)),
      counts,
    ]);
    const expected = Object.entries<Record<string, unknown>>(readJson("corpus/expected.json")).map(([path, file]) => [
      path,
      {
        format: file.format,
        commands: file.commands,
        errored: file.failed,
        filesEdited: file.files_edited,
        prompts: file.user_prompts,
      },
    ]);
    expect(Object.fromEntries(counted)).toEqual(Object.fromEntries(expected));
    expect(skipped.map(({ path }: { path: string }) => relative(corpus, path))).toEqual([
      "expected.json",
      "labels.json",
      "said.json",
    ]);
    expect(repo.json("import", corpus)).toMatchObject({ files, events: 0 });
  });

  // The counts follow the corpus's rules, by which a script is no command. The journal has what the scripts ran.
  test("commands inside Codex's scripts are read though they are not counted", () => {
    const commands = eventsIn(join(corpus, "codex/v0.144-script-calls.jsonl")).filter(
      (event) => event.kind === "command",
    );
    expect(commands.length).toBeGreaterThan(10);
  });

  test("after importing one project's sessions, the brief says what fails and what works", () => {
    const repo = createRepo();
    repo.cli("import", join(corpus, "series/context-evaluator"));
    expect(repo.cli("resume")).toMatch(/`rtk bun[^`]*` fails.*`bun [^`]+` works/);
  });

  test("Harbor trials and SWE-bench runs carry their rewards", () => {
    const rewards = eventsIn(join(corpus, "harbor"), join(corpus, "mini-swe-agent")).filter(
      (event) => event.kind === "reward",
    );
    expect(rewards).toHaveLength(24);
  });
});

interface Truth {
  name: string;
  files: string[];
  prompts: string[];
  filesEdited: string[];
  commands: { command: string; exitCode: number | null; typedByUser?: boolean }[];
}

describe.skipIf(!hasShared("hosts/samples"))("sessions recorded from the real hosts", () => {
  const samples = join(SHARED, "hosts/samples");

  /** `numbered` is false for a version that does not write every exit code down. */
  function expectTruth(paths: string[], truth: Truth, numbered = true): void {
    const events = eventsIn(...paths);
    const commands = [
      ...new Map(
        events.flatMap((event) => (event.kind === "command" ? [[event.callId, event] as const] : [])),
      ).values(),
    ];
    const codeOf = ({ status, exitCode }: (typeof commands)[number]) => exitCode ?? (status === "ok" ? 0 : null);
    const line = (command: string, code: number | null): string => (numbered ? `${command} ${code}` : command);
    expect(commands.map((event) => line(event.command, codeOf(event))).sort()).toEqual(
      truth.commands.map(({ command, exitCode }) => line(command, exitCode)).sort(),
    );
    expect(events.flatMap((event) => (event.kind === "prompt" ? event.text : [])).sort()).toEqual(
      truth.prompts.toSorted(),
    );
    expect(new Set(events.flatMap((event) => (event.kind === "edit" ? event.paths : [])))).toEqual(
      new Set(truth.filesEdited),
    );
  }

  test.each(["claude-code", "codex"])("every version of %s matches what was scripted", (host) => {
    for (const truth of readJson("hosts/samples", host, "expected.json").sessions as Truth[]) {
      // Claude Code does not record how a command that the user typed ended, so it is left out.
      const commands = truth.commands.filter(({ typedByUser }) => host === "codex" || !typedByUser);
      const paths = truth.files.filter((file) => file.endsWith(".jsonl")).map((file) => join(samples, host, file));
      expectTruth(paths, { ...truth, commands }, !["1.0.108", "0.145.0"].includes(truth.name));
    }
  });

  test.each([
    ["gemini", "session-2026-12-25T11-38-596f3c1e.jsonl"],
    ["copilot", "events.jsonl"],
  ])("%s matches what was scripted", (host, file) => {
    const truth = readJson("hosts/samples", host, "expected.json");
    expectTruth([join(samples, host, file)], truth);
    for (const [name, extra] of Object.entries<Truth>(truth.extra))
      expectTruth([join(samples, host, "extra", name)], extra);
  });

  test.each(["opencode", "opencode2"])("the database of %s matches what was scripted", (host) => {
    const file = join(scratchFolder(), "opencode.db");
    const db = new Database(file);
    db.exec(readFileSync(join(samples, host, "opencode.sql"), "utf8"));
    db.close();
    expectTruth([file], readJson("hosts/samples", host, "expected.json"));
  });

  test.each(["claude-code", "codex"])(
    "a %s session that the real hooks saw gains no second copy of anything",
    async (host) => {
      const repo = createRepo();
      const here = (file: string): string =>
        readFileSync(join(samples, host, file), "utf8").replaceAll("/home/dev/shop", toSlashes(repo.root));
      const [main] = readJson("hosts/samples", host, "expected.json").sessions as [Truth];
      for (const payload of here("hook-stream.jsonl").trim().split("\n"))
        repo.hook(host, { ...JSON.parse(payload), transcript_path: null });
      const kinds = () =>
        journalled(repo).filter(({ kind }) => kind === "prompt" || kind === "edit" || kind === "compaction");
      const live = kinds();
      const files = main.files.filter((file) => file.endsWith(".jsonl"));
      repo.write(Object.fromEntries(files.map((file) => [file, here(file)])));
      await importInto(
        repo,
        files.map((file) => repo.path(file)),
      );
      const settled = journalled(repo).flatMap((event) =>
        event.kind === "command" && event.status !== "unknown" ? event.callId : [],
      );
      expect(kinds()).toEqual(live);
      expect(settled.length).toBeGreaterThan(10);
      expect(new Set(settled).size).toBe(settled.length);
    },
  );
});

test("a 600 MB transcript with a 10 MB line and a torn end imports in under 300 MB", () => {
  const repo = createRepo();
  const file = join(scratchFolder(), "large.jsonl");
  const output = "compiled src/module.ts in 12 ms\n".repeat(640);
  let commands = 0;
  for (let bytes = 0; bytes < 600e6; ) {
    const writer = new ClaudeWriter("large", { second: commands * 2 });
    if (commands === 10_000) writer.bash(`c${commands++}`, "cat build.log", 0, output.repeat(512));
    for (let index = 0; index < 100; index++) writer.bash(`c${commands++}`, `cat logs/${commands}.txt`, 0, output);
    appendFileSync(file, writer.text);
    bytes += writer.text.length;
  }
  const last = new ClaudeWriter("large", { second: commands * 2 })
    .bash("last", "npm test", 1, FAILURE)
    .bash("torn", "ls").text;
  appendFileSync(file, last.slice(0, -20));

  // A child's own figure would start from this process's peak, unless a shell stands between them.
  repo.write({ "peak.cjs": 'process.on("exit", () => console.error(process.resourceUsage().maxRSS / 1024))' });
  const args = ["-c", '"$@"; true', "sh", process.execPath, "--require", "./peak.cjs", BIN, "import", file, "--json"];
  const { stdout, stderr } = spawnSync("sh", args, { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8" });
  console.info(`Peak memory: ${stderr.trim()} MB`);
  expect(JSON.parse(stdout).files).toMatchObject([{ commands: commands + 2, errored: 1 }]);
  expect(Number.parseFloat(stderr)).toBeLessThan(300);

  appendFileSync(file, last.slice(-20));
  expect(repo.json("import", file)).toMatchObject({ events: 1 });
  rmSync(file);
});

test("many documents are not all held in memory at once", () => {
  const repo = createRepo();
  const folder = scratchFolder();
  for (let index = 0; index < 60; index++) {
    const session = { ...openCodeStory(`s${index}`), padding: "x".repeat(2e6) };
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(session, null, 2));
  }
  const args = ["--max-old-space-size=64", BIN, "import", folder, "--dry-run", "--json"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8" });
  expect(JSON.parse(stdout)).toMatchObject({ sessions: 60 });
  rmSync(folder, { recursive: true });
});
