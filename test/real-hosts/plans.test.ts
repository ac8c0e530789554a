import { join } from "node:path";
import { expect, test } from "vitest";
import { briefOf } from "../support/store.ts";
import { REAL_HOSTS } from "./support/drivers.ts";
import { notesIn, type Step, session, shop } from "./support/session.ts";

const EDIT: Step = { write: "src/cart.js", content: "export {};\n" };
const tested = REAL_HOSTS.filter((name) => name === "claude-code" || name === "codex");

test.runIf(tested.includes("codex"))("a Codex goal is next until it is complete, live and imported", async () => {
  const input = 'text(await tools.goals__create_goal({ objective: "Round every cart line" }))';
  const repo = shop(["codex"]);
  await session(repo, "codex", {
    prompt: "Work on the cart totals",
    steps: [{ call: { name: "exec", input } }, EDIT, { kill: true }],
  });
  expect(await briefOf(repo)).toContain("Next: Round every cart line");

  const other = shop([]);
  other.cli("import", join(repo.home, ".codex/sessions"));
  expect(JSON.stringify(other.json("log", "last"))).toContain("Round every cart line");
});

test.each(tested)("%s: a resumed session is not given its brief twice", async (name) => {
  const repo = shop([name]);
  repo.cli("remember", "Prices are kept in cents");
  await session(repo, name, { prompt: "Round the cart totals", steps: [EDIT] });
  repo.cli("remember", "Refunds go to the first card");
  const { main } = await session(repo, name, { prompt: "Go on", resume: true });
  const told = [...new Set(notesIn(main[0]))].join("\n");
  expect(told.match(/kept in cents/g)).toHaveLength(1);
  expect(told).toContain("first card");
});
