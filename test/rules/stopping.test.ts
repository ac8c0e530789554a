import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { show } from "../../src/context/recall.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { getRecord } from "../../src/memory/records.ts";
import { remember } from "../../src/memory/remember.ts";
import { acceptRule } from "../../src/rules/acceptance.ts";
import { propose } from "../../src/statements/propose.ts";
import { turnsOf } from "../../src/statements/turns.ts";
import { LiveSession } from "../support/live-session.ts";
import { createRepo } from "../support/scratch.ts";
import { keep } from "../support/store.ts";

const NPM = { command: "npm install", instead: "pnpm add" };
const LINT = { "lint.sh": "! grep -r BAD src\n", "src/a.js": "1\n" };

async function repoWith(enforce, files = {}, text = "Keep to the house style") {
  const repo = createRepo(files);
  const { id } = await keep(repo, text, { enforce });
  repo.commit();
  return { repo, id, agent: new LiveSession(repo), shown: () => withStore(repo.root, (store) => show(store, id)) };
}

function addHistory(repo, events, id = "past") {
  const session = { host: "codex", id, origin: "imported", root: repo.root };
  const at = (index) => new Date(Date.UTC(2026, 2, 4, 0, 0, index)).toISOString();
  return withStore(repo.root, (store) =>
    observe(
      store,
      session,
      events.map((event, index) => ({ at: at(index), ...event })),
    ),
  );
}

const ran = (command) => ({ kind: "command", command, status: "ok", output: "" });

describe("a stop", () => {
  test("gives the words, their date and the alternative, shows the person one line, and lets a retry through", async () => {
    const { agent, shown } = await repoWith(NPM, {}, "This workspace belongs to one package manager");
    const { deny, notice } = agent.run("cd . && npm i zod");
    expect(deny).toMatch(/^Stopped once by Carryover/);
    expect(deny).toMatch(/"This workspace belongs to one package manager".*use `pnpm add`.*\[user, \d{4}-\d\d-\d\d\]/);
    expect(notice).toMatch(/^Carryover stopped the agent once: [^\n<]+$/);
    expect(agent.run("npm i zod 2>&1 | tail")).toEqual({});
    expect((await shown()).rule.results).toMatchObject({ fired: 1, overridden: 1, followed: 0 });
  });

  test.each([
    ["run npm install here, please", false],
    ["Add zod. Don't run npm install though", true],
    ["install zod", true],
    ["pnpm is not on this box so run npm install", false],
    ["run npm install and don't touch anything else", false],
    ["why did you run npm install?", true],
    ["try it with pnpm instead of npm install", true],
  ])("after the request %j: %s", async (request, stopped) => {
    const { agent } = await repoWith(NPM);
    agent.prompt(request);
    expect(agent.run("npm install zod").deny !== undefined).toBe(stopped);
  });

  test("is waived by a yes to the agent's question, and only for that turn", async () => {
    const { agent } = await repoWith({ command: "git commit" });
    agent.send("Stop", { last_assistant_message: "All done. Shall I commit it?" });
    agent.prompt("ja, bitte");
    expect(agent.run("git commit -m one").deny).toBeUndefined();
    agent.prompt("Now rename the cart module and update what imports it");
    expect(agent.run("git commit -m two").deny).toBeDefined();
  });

  test("comes before an edit, by tool or by shell", async () => {
    const { repo, agent } = await repoWith({ edit: "gen/**" }, { "gen/a.js": "1\n" });
    expect(agent.write("gen/a.js", "2\n").deny).toContain("leave gen/a.js as it is");
    expect(repo.read("gen/a.js")).toBe("1\n");
    expect(agent.write("src/a.js", "2\n").deny).toBeUndefined();
    expect(agent.run("echo 2 > gen/b.js").deny).toBeDefined();
    expect(agent.write("gen/a.js", "2\n").deny).toBeUndefined();
  });

  test("for text minds only what the edit adds", async () => {
    const { agent } = await repoWith({ text: "@ts-ignore", in: "src/**" }, { "src/old.ts": "// @ts-ignore\na\n" });
    expect(agent.write("src/old.ts", "// @ts-ignore\nb\n").deny).toBeUndefined();
    expect(agent.write("src/new.ts", "// @ts-ignore\n").deny).toContain("without `@ts-ignore`");
  });

  test("fits in any script", async () => {
    const { agent } = await repoWith(
      NPM,
      {},
      "このリポジトリでは絶対に別のパッケージ管理ツールを使わないでください。".repeat(20),
    );
    expect(agent.run("npm install").deny).toContain("use `pnpm add`");
  });

  test("is never given twice for one action in a session, whatever happens between", async () => {
    const { repo } = await repoWith(NPM, LINT);
    await keep(repo, "Leave what is generated", { enforce: { edit: "gen/**" } });
    await keep(repo, "No debugging left behind", { enforce: { text: "debugger" } });
    await keep(repo, "Regenerate first", { enforce: { passes: "./regenerate", before: "commit" } });
    const actions = {
      install: (agent) => agent.run("npm install"),
      add: (agent) => agent.run("npm install zod"),
      commit: (agent) => agent.run("git commit -m x"),
      generated: (agent) => agent.write("gen/a.js", "1"),
      debugger: (agent) => agent.run("echo debugger >> src/a.js"),
      edit: (agent) => agent.write("src/b.js", "1"),
      prompt: (agent) => agent.prompt("carry on with the cart"),
      compact: (agent) => agent.send("SessionStart", { source: "compact" }),
    };
    let stops = 0;
    const property = fc.asyncProperty(
      fc.array(fc.constantFrom(...Object.keys(actions)), { minLength: 12 }),
      async (names) => {
        // Without this, rules that were overridden in earlier rounds would only advise.
        await withStore(repo.root, ({ db }) => db.run("delete from firings"));
        const agent = new LiveSession(repo);
        const stopped = names.filter((name) => actions[name](agent).deny);
        stops += stopped.length;
        expect(stopped).toEqual([...new Set(stopped)]);
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 8 });
    expect(stops).toBeGreaterThan(12);
  });
});

describe("a check that must pass", () => {
  const lintBefore = (milestone) => repoWith({ passes: "sh lint.sh", before: milestone }, LINT);
  const really = { really: true };

  test("stops a commit of unchecked edits, and none after the check has passed on them", async () => {
    const { agent } = await lintBefore("commit");
    expect(agent.run("git commit --allow-empty -m none").deny).toBeUndefined();
    agent.write("src/a.js", "2\n");
    expect(
      agent.run("sh lint.sh && git add -A && git commit -m \"$(cat <<'EOF'\none\nEOF\n)\"", really).deny,
    ).toBeUndefined();
    agent.write("src/a.js", "BAD\n");
    expect(agent.run("sh lint.sh | tail; git commit -am two").deny).toContain("`sh lint.sh` has not passed");
    agent.write("src/a.js", "3\n");
    agent.run("sh lint.sh", really);
    expect(agent.run("git commit -am three").deny).toBeUndefined();
  });

  test("sees an edit that a script made after the pass, and a pass in another session", async () => {
    const { repo, agent } = await lintBefore("commit");
    agent.start();
    agent.write("src/a.js", "2\n");
    agent.run("sh lint.sh", really);
    agent.stop();
    expect(new LiveSession(repo).run("git commit -am one").deny).toBeUndefined();
    agent.run("node -e \"require('fs').writeFileSync('src/a.js', 'BAD')\"", really);
    expect(agent.run("git commit -am two").deny).toBeDefined();
  });

  test("never stops when the result is unknown", async () => {
    const { agent } = await lintBefore("push");
    agent.write("src/a.js", "BAD\n");
    agent.run("sh lint.sh >/dev/null | tail -1", really);
    expect(agent.run("git push").deny).toBeUndefined();
  });

  test("sends the agent back once, and only after edits", async () => {
    const { agent, shown } = await lintBefore("finish");
    agent.prompt("What does the cart do?");
    expect(agent.stop().sendBack).toBeUndefined();
    agent.prompt("Change the cart");
    agent.write("src/a.js", "2\n");
    expect(agent.stop().sendBack).toContain("run it before you finish");
    expect(agent.stop().sendBack).toBeUndefined();
    agent.prompt("And what does the till do?");
    expect(agent.stop().sendBack).toBeUndefined();
    expect((await shown()).rule.results).toMatchObject({ fired: 1, overridden: 1 });
  });
});

describe("a rule only advises", () => {
  const expectAdvice = (repo) => {
    const agent = new LiveSession(repo);
    agent.start();
    const { deny, context } = agent.run("npm install");
    expect(deny).toBeUndefined();
    expect(context).toContain("use `pnpm add`");
  };

  test("if it is a teammate's or an agent's, until it is accepted, and again once its terms change", async () => {
    const file = ".carryover/memory/constraints/npm.md";
    const typed = (command) =>
      `---\nid: abcdef0123\nkind: constraint\nenforce: { command: ${command}, instead: pnpm add }\n---\nOne manager\n`;
    const repo = createRepo({ [file]: typed("npm install") });
    expectAdvice(repo);
    await withStore(repo.root, (store) => {
      expect(show(store, "abcdef0123").rule.summary.join("\n")).toContain("review --accept abcdef0123");
      acceptRule(store, getRecord(store, "abcdef0123"));
    });
    expect(new LiveSession(repo).run("npm install").deny).toBeDefined();
    repo.write({ [file]: typed("npm") });
    await withStore(repo.root, () => {});
    expectAdvice(repo);

    const other = createRepo();
    await withStore(other.root, (store) => remember(store, { text: "One manager", enforce: NPM }, "claimed"));
    expectAdvice(other);
  });

  test("if it matches too much of the history, and says what it would have stopped", async () => {
    const { repo, shown } = await repoWith(NPM);
    await addHistory(repo, [...Array(96).fill(ran("ls")), ...["a", "b", "c", "c"].map((name) => ran(`npm i ${name}`))]);
    expect((await shown()).rule).toMatchObject({ stops: true, proof: { actions: 100, matched: 4, stopped: 3 } });
    expect(repo.cli("show", (await shown()).id)).toMatch(
      /would have stopped these 3 actions, out of 100.\n {2}2026-03-04 {2}npm i a/,
    );
    await addHistory(repo, [ran("npm i d"), ran("npm i e")], "later");
    expect((await shown()).rule.onlyAdvises.reason).toContain("matches 5% of past actions");
    expectAdvice(repo);
  });

  test.each([
    ["npm install zod", undefined],
    ["npm ci", "misses"],
  ])("if it would have let through the refused %j", async (command, code) => {
    const repo = createRepo();
    await addHistory(repo, [{ kind: "feedback", text: "bitte nicht so, wir haben was anderes", command }]);
    const rule = await withStore(repo.root, (store) => {
      const [turn] = turnsOf(store, "codex-past");
      const said = { text: "Add packages with pnpm.", quote: turn.text, turn, enforce: NPM };
      return show(
        store,
        propose(store, { by: "reader", operation: "add", basis: "user", sure: true, ...said }).record.id,
      ).rule;
    });
    expect(rule.onlyAdvises?.code).toBe(code);
  });

  test("once it has been overridden three times running, until the person stands by it", async () => {
    const { repo, id, shown } = await repoWith(NPM);
    for (const insists of [true, false, true, true, true]) {
      const agent = new LiveSession(repo);
      expect(agent.run("npm install").deny).toBeDefined();
      agent.run(insists ? "npm install" : "pnpm add zod");
      agent.stop();
    }
    expectAdvice(repo);
    expect((await shown()).rule).toMatchObject({
      onlyAdvises: { code: "overridden" },
      results: { followed: 1, overridden: 4 },
    });
    await withStore(repo.root, (store) => acceptRule(store, getRecord(store, id)));
    expect(new LiveSession(repo).run("npm install").deny).toBeDefined();
  });

  test("if it is malformed, and `show` says how to mend it", () => {
    const repo = createRepo({
      ".carryover/memory/a.md": "---\nid: abcdef0123\nkind: constraint\nenforce: { passes: make }\n---\nBuild first\n",
    });
    expect(new LiveSession(repo).start().context).toContain("Build first");
    expect(repo.cli("show", "abcdef0123")).toMatch(/needs "before".*only advises/);
    expect(repo.run(["remember", "Build first", "--enforce", "{oops"]).stderr).toContain('"enforce" must be an object');
  });
});

test("status points to a rule that cannot be read", () => {
  const repo = createRepo({
    ".carryover/memory/constraints/lint.md":
      "---\nid: 1a2b3c4d5e\nkind: constraint\nenforce: make lint\n---\nLint first\n",
  });
  expect(repo.json("status").next).toBe("Mend a rule that cannot be read: `carryover show 1a2b3c4d5e`.");
});
