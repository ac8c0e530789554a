import { expect, test } from "vitest";
import { sessionKey } from "../../src/journal/journal.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { propose } from "../../src/statements/propose.ts";
import { turnsOf } from "../../src/statements/turns.ts";
import { LiveSession } from "../support/live-session.ts";
import { createRepo } from "../support/scratch.ts";
import { keep } from "../support/store.ts";

const HABIT = "Add a changelog entry for each visible change";

async function repoWith(when, files = {}, options = {}) {
  const repo = createRepo(files);
  await keep(repo, HABIT, { when, ...options });
  return repo;
}

test.each([
  ["commit", "git add -A && git commit -m x"],
  ["push", "git push -u origin main"],
  ["pr", "gh pr create --fill"],
])("a habit for a %s stays out of the brief, and stops `%s` once", async (moment, command) => {
  const agent = new LiveSession(await repoWith([moment]));
  expect(agent.start().context ?? "").not.toContain(HABIT);
  expect(agent.run("git status")).toEqual({});
  expect(agent.run(command).deny).toContain(HABIT);
  expect(agent.run(command).deny).toBeUndefined();
});

test("however many habits there are, the retry goes through", async () => {
  const repo = createRepo();
  for (let index = 0; index < 15; index++)
    await keep(repo, `${HABIT} in part ${index}, ${"at length ".repeat(20)}`, { when: ["commit"] });
  const agent = new LiveSession(repo);
  expect(agent.run("git commit -m x").deny).toBeDefined();
  expect(agent.run("git commit -m x").deny).toBeUndefined();
});

test("a request that names the step is told at once, so nothing is stopped", async () => {
  const agent = new LiveSession(await repoWith(["commit"]));
  expect(agent.prompt("Looks good, commit it").context).toContain(`Before a commit: ${HABIT}`);
  expect(agent.run("git commit -m x").deny).toBeUndefined();
});

test("a teammate's habit stops nothing, so it is told when the work begins", () => {
  const repo = createRepo({ ".carryover/memory/a.md": `---\nkind: preference\nwhen: commit\n---\n${HABIT}\n` });
  const agent = new LiveSession(repo);
  agent.start();
  expect(agent.write("a.js", "1").context).toContain(HABIT);
  expect(agent.run("git commit -m x").deny).toBeUndefined();
});

test("a habit for finishing is told at the first edit, and again at the end of long work", async () => {
  const repo = await repoWith(["finish"]);
  const [brief, long, idle] = [new LiveSession(repo), new LiveSession(repo), new LiveSession(repo)];
  expect(brief.write("a.js", "1").context).toContain(`Before you finish: ${HABIT}`);
  expect(brief.stop().sendBack).toBeUndefined();
  for (let step = 0; step < 32; step++) long.write("a.js", String(step));
  expect(long.stop().sendBack).toContain(HABIT);
  expect(long.stop().sendBack).toBeUndefined();
  expect(idle.stop().sendBack).toBeUndefined();
});

test("a habit for some paths is told only after edits there", async () => {
  const agent = new LiveSession(await repoWith(["commit"], { "api/a.js": "" }, { paths: ["api"] }));
  agent.write("web/a.js", "1");
  expect(agent.run("git commit -m x")).toEqual({});
  expect(JSON.stringify([agent.write("api/a.js", "1"), agent.run("git commit -m y")])).toContain(HABIT);
});

test("what this host's instruction files say is not told again, but another host's files do not count", async () => {
  const said = `# Rules\n\n- ${HABIT}.\n`;
  const told = async (files) => {
    const agent = new LiveSession(await repoWith(["start", "commit"], files));
    return [agent.start().context, agent.run("git commit -m x").context].map((text) => text?.includes(HABIT) ?? false);
  };
  expect(await told({ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": said })).toEqual([false, false]);
  expect(await told({ "GEMINI.md": said })).toEqual([true, true]);
});

test("a statement for a subject is told on one rare word, and in the brief once it had to be said again", async () => {
  const repo = createRepo();
  const text = "Store prices as whole cents";
  const say = (words) => {
    const agent = new LiveSession(repo);
    agent.prompt(words);
    return withStore(repo.root, (store) => {
      const [turn] = turnsOf(store, sessionKey({ host: "claude-code", id: agent.id }));
      const said = { by: "reader", operation: "add", basis: "user", sure: true, when: ["subject"] } as const;
      propose(store, { ...said, text, quote: words, turn });
    });
  };
  await say("why is that a float");
  expect(new LiveSession(repo).start().context ?? "").not.toContain(text);
  expect(new LiveSession(repo).prompt("Add a footer to the home page").context).toBeUndefined();
  expect(new LiveSession(repo).prompt("Add a seasonal discount to the prices in the basket").context).toContain(text);
  await say("a float again");
  expect(new LiveSession(repo).start().context).toContain(`${text} [user, said 2 times]`);
});
