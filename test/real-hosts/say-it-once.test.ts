import { expect, test, vi } from "vitest";
import { author, reading } from "../learning/support.ts";
import { BIN } from "../support/scratch.ts";
import { cloneOf } from "../work/support.ts";
import { DRIVERS, type RealHost } from "./support/drivers.ts";
import { type Step, session, shop, told } from "./support/session.ts";

const QUOTE = "Commit-Nachrichten schreiben wir hier auf Deutsch";
const CORRECTION = `Nein, so nicht. ${QUOTE}, das hatten wir doch schon.`;
const TEXT = "Schreibe Commit-Nachrichten auf Deutsch.";

const WORK: Step[] = [
  { write: "cart.js", content: "export const total = 1;\n" },
  { shell: "git add cart.js && git commit -m 'Add the cart'" },
];

const PAIRS: [RealHost, RealHost][] = [
  ["claude-code", "codex"],
  ["codex", "claude-code"],
];

test.each(PAIRS)(
  "a German correction in %s is told at the commit in %s, and reaches a teammate",
  async (first, second) => {
    const repo = shop([first, second]);
    const statement = { step: 0, quote: QUOTE, op: "add", text: TEXT, sure: true, kind: "preference", when: "commit" };
    const reader = await author({}, ({ text }) =>
      reading({ statements: text.includes(CORRECTION) ? [statement] : [] }),
    );
    repo.cli("learn", "--auto", "on", ...reader.flags);

    await session(repo, first, { prompt: CORRECTION, steps: [{ say: "Verstanden." }] });
    // Both hosts mark a run without a terminal as a program's, so its words wait for review.
    const waiting = () => repo.json("review").suggestions;
    await vi.waitFor(() => expect(waiting()).toHaveLength(1), { timeout: 60_000, interval: 500 });
    const [{ id, quotes }] = waiting();
    expect(quotes).toMatchObject([{ text: QUOTE }]);
    repo.cli("review", "--accept", id);

    const { main } = await session(repo, second, { prompt: "Add a cart", steps: WORK });
    expect(main.findIndex((request) => told(request).includes(TEXT))).toBe(2);
    expect(told(main[2])).toContain("Stopped once");

    repo.cli("share", id);
    repo.git("add", ".carryover");
    repo.git("commit", "-m", "Share a habit");
    expect(repo.git("log", "-p")).not.toContain(QUOTE);
    const teammate = cloneOf(repo);
    teammate.cli("init", "--host", DRIVERS[second].host);
    // A teammate's habit stops nothing, so it is told as soon as there is work to commit.
    const theirs = await session(teammate, second, { prompt: "Add a cart", steps: WORK });
    expect(theirs.main.findIndex((request) => told(request).includes(TEXT))).toBe(1);
    expect(told(theirs.main.at(-1))).not.toContain("Stopped once");
  },
);

test.each(PAIRS)("what the agent in %s saves with the user's words reaches %s", async (first, second) => {
  const repo = shop([first, second]);
  // Codex runs the command in its sandbox, where the store cannot be written.
  const save: Step =
    first === "codex"
      ? { shell: `node "${BIN}" remember "${TEXT}" --quote "${QUOTE}" --when start` }
      : { mcp: "remember", input: { text: TEXT, quote: QUOTE, when: ["start"] } };
  const { main } = await session(repo, first, { prompt: CORRECTION, steps: [save] });
  expect(main[1]).toContain("only suggested");
  repo.cli("review", "--accept", repo.json("review").suggestions[0].id);

  const [request] = (await session(repo, second, { prompt: "Add a cart" })).main;
  expect(told(request)).toMatch(new RegExp(`${TEXT}.*their words.*${QUOTE}.*\\[user\\]`));
});
