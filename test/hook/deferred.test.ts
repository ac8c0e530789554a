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

test("a working form that was found a moment ago reaches an agent that works alongside", () => {
  const first = started();
  const second = started(first.repo);
  first.fail("npm test", MISSING_SCRIPT);
  first.send([commandEvent("node --test", 0, "# pass 3")]);
  first.before("ls");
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
