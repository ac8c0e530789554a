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
