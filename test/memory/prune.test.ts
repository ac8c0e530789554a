import { existsSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { createRepo } from "../support/scratch.ts";
import { keep, texts } from "../support/store.ts";

const records = (entries: Record<string, [header: string, text: string]>) =>
  Object.fromEntries(
    Object.entries(entries).map(([id, [header, text]]) => [
      `.carryover/memory/${id}.md`,
      `---\nid: ${id}\nkind: fact\n${header}\n---\n${text}\n`,
    ]),
  );

test("prune explains itself, changes nothing until told, spares pins and can be undone", async () => {
  const repo = createRepo(
    records({
      old: ["", "Deploy by hand"],
      new: ["supersedes: old", "The pipeline deploys"],
      gone: ["paths: [removed.ts]", "About a removed file"],
      pinned: ["paths: [removed.ts]\npinned: true", "Pinned and stale"],
      twin1: ["", "Said twice"],
      twin2: ["", "Said twice"],
      rumour: ["basis: claimed\ncreated: 2020-01-01", "An old claim"],
      lasting: ["created: 2020-01-01", "An old word from the user"],
    }),
  );
  const reasons = Object.fromEntries(repo.json("prune").proposals.map(({ id, reason }) => [id, reason]));
  expect(reasons).toEqual({
    old: "superseded: new replaced it",
    gone: "stale: removed.ts is gone",
    twin2: "says the same as twin1",
    rumour: expect.stringMatching(/^only claimed, and unused for \d+ days$/),
  });
  expect(repo.git("status", "--porcelain")).toBe("");

  repo.cli("prune", "--apply");
  expect((await texts(repo)).sort()).toEqual(["An old word from the user", "Said twice", "The pipeline deploys"]);
  expect(repo.json("show", "rumour").state).toBe("archived");
  expect(repo.json("prune").proposals).toEqual([]);
  repo.cli("prune", "--undo");
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a journal past its retention goes, and comes back with --undo", () => {
  const repo = createRepo({ ".carryover/config.json": '{ // a week\n "journalDays": 7, }' });
  for (const id of ["old", "recent"]) new Agent(repo, id).prompt(`Work on the ${id} thing`);
  const journal = repo.path(".git/carryover/journal/claude-code-old.jsonl");
  const longAgo = new Date(Date.now() - 8 * 86_400_000);
  utimesSync(journal, longAgo, longAgo);
  expect(repo.json("prune", "--apply").proposals).toMatchObject([{ id: "claude-code-old", action: "expire-journal" }]);
  expect(existsSync(journal)).toBe(false);
  expect(repo.json("log").sessions).toHaveLength(1);
  repo.cli("prune", "--undo");
  expect(repo.json("log").sessions).toHaveLength(2);
});

test("prune takes nothing from teammates or other projects for a reason that only this clone sees", async () => {
  const repo = createRepo(records({ team: ["", "Deploy by hand"], twin: ["", "Indent with tabs"] }));
  await keep(repo, "I deploy with a script", { scope: "personal", supersedes: "team" });
  repo.cli("remember", "Indent with tabs", "--scope", "global");
  expect(repo.json("prune").proposals).toEqual([]);
});
