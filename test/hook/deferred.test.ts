import { expect, test } from "vitest";
import { sessionKey } from "../../src/journal/journal.ts";
import { undigestedBytes } from "../../src/lifecycle/digest.ts";
import { openStore } from "../../src/lifecycle/open.ts";
import { locateProject } from "../../src/project/project.ts";
import { commandEvent, learn, MISSING_SCRIPT, Session } from "../failures/session.ts";
import { createRepo } from "../support/scratch.ts";

function started(repo = createRepo()): Session {
  const session = new Session(repo);
  session.brief();
  return session;
}

function waiting({ repo, id }: Session) {
  const store = openStore(locateProject(repo.root));
  const bytes = undigestedBytes(store, sessionKey({ host: "generic", id }));
  store.close();
  return bytes;
}

test("a hook with nothing to say leaves digesting for later, but not for ever", () => {
  const session = started();
  session.send([commandEvent("cat notes.txt", 0, "word ".repeat(2_000))]);
  session.before("ls");
  expect(waiting(session)).toBeGreaterThan(10_000);
  for (let run = 0; run < 6; run++) session.send([commandEvent("cat notes.txt", 0, "word ".repeat(2_000))]);
  session.before("ls");
  expect(waiting(session)).toBe(0);
});

test.each([
  { kind: "before-command", command: "ls" },
  { kind: "touch", paths: ["README.md"] },
])("a working form reaches an agent that works alongside at its finder's next $kind", (moment) => {
  const first = started();
  const second = started(first.repo);
  first.fail("npm test", MISSING_SCRIPT);
  first.send([commandEvent("node --test", 0, "# pass 3")]);
  first.send([], moment);
  expect(second.before("npm test").deny).toContain("`node --test` works");
});

test("a command that another agent has just run with success is not stopped", () => {
  const repo = createRepo();
  learn(repo, "npm test", MISSING_SCRIPT, "node --test");
  const [first, second] = [started(repo), started(repo)];
  expect(first.before("npm test").deny).toBeDefined();
  first.send([commandEvent("npm test", 0, "# pass 3")]);
  expect(second.before("npm test")).toEqual({});
});

test("an agent told only to continue hears the constraints of the work whose file it has just edited", () => {
  const repo = createRepo();
  const work = (text: string, path: string, minutesAgo: number): Session => {
    const session = started(repo);
    const at = new Date(Date.now() - minutesAgo * 60_000).toISOString();
    session.send([{ kind: "prompt", at, text }], { kind: "prompt", text });
    repo.write({ [path]: session.id });
    session.send([{ kind: "edit", at, paths: [path] }], { kind: "touch", paths: [path] });
    return session;
  };
  work("Fix the rounding of cart totals. Do not edit src/prices.ts.", "src/cart.ts", 20);
  work("Add a dark theme to the settings page", "src/theme.ts", 10);
  const reply = work("continue", "src/cart.ts", 0).send([], { kind: "touch", paths: ["src/prices.ts"] });
  expect(reply.context).toContain("Do not edit src/prices.ts");
});
