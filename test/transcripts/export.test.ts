import { expect, test } from "vitest";
import { exportSession, exportSessions } from "../../src/lifecycle/export.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, importInto, journalled, outline } from "./support.ts";
import { ClaudeWriter, claudeStory, ROOT } from "./writers.ts";

test("an exported session reads back as the same events, and adds nothing to the store that it came from", async () => {
  const repo = createRepo();
  const writer = claudeStory()
    .prompt("More.")
    .use("p", "TodoWrite", { todos: [{ content: "Ship", status: "completed" }] })
    .answer("p", "")
    .use("r", "Bash", { command: "git push" })
    .answer("r", "The user doesn't want to proceed, the user said:\nnot yet", true)
    .add("system", "", { subtype: "compact_boundary" })
    .say("Waiting.", "end_turn")
    .prompt("# Verifier result\nPASS");
  const subagent = new ClaudeWriter("s1", { second: 2, isSidechain: true, agentId: "a1" }).bash("x", "ls");
  await importInto(repo, [fileOf(writer.text), fileOf(subagent.text)]);
  const file = fileOf(JSON.stringify(await withStore(repo.root, (store) => exportSession(store))));
  const events = eventsIn(file);
  expect(outline(events)).toEqual(outline(journalled(repo)));
  expect(events).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ diff: "-a + b\n+a * b" }),
      expect.objectContaining({ exitCode: 1 }),
    ]),
  );
  expect((await importInto(repo, [file])).events).toBe(0);
});

test("nor does it add the words whose paths it rewrote", async () => {
  const repo = createRepo();
  await importInto(repo, [fileOf(claudeStory().prompt(`See ${ROOT}/README.md`).text)]);
  const text = JSON.stringify(await withStore(repo.root, (store) => exportSession(store)));
  expect(text).toContain("See ./README.md");
  expect((await importInto(repo, [fileOf(text)])).events).toBe(0);
});

test("the command writes ATIF with numbered steps, and without secrets or home folders", async () => {
  const repo = createRepo();
  const secret = `sk-ant-${"a1B2".repeat(9)}`;
  const leaky = claudeStory("s2").bash("k", `cat ${ROOT}/.env /Users/someone/notes`, 0, `KEY=${secret}`);
  const elsewhere = leaky.text.replaceAll("2026-03", "2026-04").replaceAll(ROOT, "/Users/someone/shop");
  await importInto(repo, [fileOf(claudeStory().text), fileOf(elsewhere)]);
  const text = repo.cli("export");
  const trajectory = JSON.parse(text);
  expect(trajectory).toMatchObject({ schema_version: "ATIF-v1.7", session_id: "s2", agent: { name: "claude-code" } });
  expect(trajectory.steps.map((step: { step_id: number }) => step.step_id)).toEqual([1, 2, 3, 4, 5, 6]);
  expect(text).toContain("cat ./.env ~/notes");
  expect(text).not.toContain(secret);

  expect(repo.json("export", "--out", "out").files).toHaveLength(2);
  expect(JSON.parse(repo.read("out/claude-code-s2.json"))).toEqual(trajectory);
  expect(repo.run(["export", "s1", "s2"]).status).toBe(2);
});

test("a file given as the folder is named, with the remedy", async () => {
  const repo = createRepo();
  const out = fileOf("{}");
  const exported = withStore(repo.root, (store) => exportSessions(store, { out }));
  await expect(exported).rejects.toThrow(/is a file. Name a folder/);
});
