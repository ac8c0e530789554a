import { expect, test } from "vitest";
import { LiveSession } from "../support/live-session.ts";
import { createRepo } from "../support/scratch.ts";

test("the person is told once what was saved, with a way to undo it that works", () => {
  const repo = createRepo();
  const agent = new LiveSession(repo);
  expect(agent.start().notice).toBeUndefined();
  const { notice = "" } = agent.prompt("Never squash the vendor commits.");
  const [, undo = ""] =
    /^Carryover saved "Never squash the vendor commits\." \(undo: carryover (.+)\)$/.exec(notice) ?? [];
  expect(agent.prompt("Add a footer").notice).toBeUndefined();
  expect(new LiveSession(repo).start().notice).toBeUndefined();
  repo.cli(...undo.split(" "));
  expect(repo.json("recall", "vendor").results).toEqual([]);
});

test.each([
  [true, expect.stringMatching(/^Carryover resumed "Add a footer to the page[^\n]*$/)],
  [false, undefined],
])("with notices %s, resumed work gives the person %s", (notices, line) => {
  const repo = createRepo();
  repo.write({ ".carryover/config.json": JSON.stringify({ notices }) });
  repo.commit();
  const killed = new LiveSession(repo);
  killed.prompt("Add a footer to the page");
  killed.write("footer.html", "<footer>");
  const { context, notice } = new LiveSession(repo).start();
  expect(context).toContain("Add a footer");
  expect(notice).toEqual(line);
});

test("the person is told when their words withdraw a record, and leave for one edit withdraws none", () => {
  const repo = createRepo();
  const agent = new LiveSession(repo);
  repo.write({ "package.json": "{}" });
  agent.prompt("Never edit package.json");
  agent.send("Stop", { last_assistant_message: "That needs a new script. May I edit package.json?" });
  expect(agent.prompt("yes, you can edit package.json").notice).toBeUndefined();
  expect(agent.write("package.json", "{}").deny).toBeUndefined();
  const { notice = "" } = agent.prompt("You can edit package.json now");
  const [, undo = ""] = /^Carryover withdrew "Never edit package.json" \(undo: carryover (.+)\)$/.exec(notice) ?? [];
  expect(agent.prompt("Add a footer").notice).toBeUndefined();
  repo.cli(...undo.split(" "));
  expect(new LiveSession(repo).write("package.json", "[]").deny).toBeDefined();
});

test("undoing a save also takes the agent's echo of it out of search", () => {
  const repo = createRepo();
  const agent = new LiveSession(repo);
  agent.prompt("remember: the staging box is called marmoset");
  agent.send("Stop", {
    last_assistant_message: "Noted, marmoset is the staging box. The footer needs a copyright line.",
  });
  repo.cli("forget", repo.json("recall", "marmoset").results[0].id);
  expect(JSON.stringify(repo.json("log", "last"))).toMatch(/copyright/);
  expect(JSON.stringify([repo.json("recall", "marmoset"), repo.json("log", "last")])).not.toMatch(/marmoset/);
});
