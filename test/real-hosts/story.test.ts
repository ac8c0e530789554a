import { expect, test } from "vitest";
import { hostTitle } from "../../src/hosts/names.ts";
import { eventsOf, journals } from "../support/journals.ts";
import { DRIVERS, type RealHost } from "./support/drivers.ts";
import { notesIn, session, shop, told } from "./support/session.ts";
import { expectHandoff, FIRST_SESSION, TASK } from "./support/story.ts";

test.each<[RealHost, RealHost]>([
  ["claude-code", "codex"],
  ["codex", "claude-code"],
  ["copilot", "gemini"],
  ["gemini", "opencode"],
  ["opencode", "opencode2"],
  ["opencode2", "copilot"],
])("%s is killed, and %s knows of its work before its first step", async (first, second) => {
  const repo = shop([first, second]);
  const killed = await session(repo, first, { prompt: TASK, steps: [...FIRST_SESSION, { kill: true }] });
  expect(told(killed.main[0])).toBe("");
  expect(killed.main[0]).toContain("carryover recall <words>");

  const next = await session(repo, second, { prompt: "Go on." });
  expectHandoff(told(next.main[0]), hostTitle(DRIVERS[first].host));
  expect(notesIn(next.main[0]).filter((note) => note.includes(TASK))).toHaveLength(1);
  expect(repo.json("status").troubles).toEqual([]);
});

test("work passes through three hosts, and each event counts once although Copilot also runs Claude Code's hooks", async () => {
  const repo = shop(["claude-code", "copilot", "gemini"]);
  await session(repo, "claude-code", { prompt: TASK, steps: [...FIRST_SESSION, { say: "The total multiplies." }] });

  const second = await session(repo, "copilot", {
    prompt: "Go on: document the cart total",
    steps: [
      { write: "CART.md", content: "The total multiplies.\n" },
      { shell: "node -e 'process.exit(3)'" },
      { say: "The cart is documented." },
    ],
  });
  expectHandoff(told(second.main[0]), "Claude Code");
  expect(notesIn(second.main.at(-1)).filter((note) => note.includes("Edited:"))).toHaveLength(1);

  const third = await session(repo, "gemini", { prompt: "Go on." });
  expect(told(third.main[0])).toMatch(/Copilot.*CART\.md/s);
  // A trap that bit once has left the brief by now, and the guard has it.
  expect(repo.cli("guard", "--command", "npm test")).toMatch(/`npm test`.*`npm run test:unit`/);

  const sessions = journals(repo);
  expect(sessions.map(({ host }) => host).sort()).toEqual(["claude-code", "copilot", "gemini"]);
  expect(eventsOf(repo, "copilot", "command")).toMatchObject([{ status: "error", exitCode: 3 }]);
  expect(eventsOf(repo, "copilot", "prompt")).toHaveLength(1);
  expect(eventsOf(repo, "copilot", "turn-end")).toMatchObject([{ text: "The cart is documented." }]);
});
