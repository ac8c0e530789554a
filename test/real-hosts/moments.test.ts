import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { eventsOf, journals } from "../support/journals.ts";
import type { Scratch } from "../support/scratch.ts";
import { DRIVERS, REAL_HOSTS, type RealHost } from "./support/drivers.ts";
import { type Heard, notesIn, type Step, session, shop, told } from "./support/session.ts";

const TRAP = /`npm test`.*`npm run test:unit`/;

/** A project where an earlier session proved a trap. */
function experienced(name: RealHost): Scratch {
  const repo = shop([name]);
  const earlier = new Agent(repo);
  earlier.start();
  earlier.shell("npm test");
  earlier.shell("npm run test:unit");
  earlier.stop();
  return repo;
}

/** What Carryover said between two requests. */
function added(before: string | undefined, after: string | undefined): string {
  const known = notesIn(before);
  return notesIn(after)
    .filter((note) => !known.includes(note))
    .join("\n");
}

describe.each(REAL_HOSTS)("%s", (name) => {
  const { host } = DRIVERS[name];

  test("a proven trap is stopped once with its fix, the retry runs, and its failure is recognised", async () => {
    const repo = experienced(name);
    const { main } = await session(repo, name, {
      prompt: "Check the shop",
      steps: [{ shell: "npm test" }, { shell: "npm test" }],
    });
    const ran = "To see a list of scripts";
    expect(added(main[0], main[1])).toMatch(TRAP);
    expect(added(main[0], main[1])).toContain("retry");
    expect(main[1]).not.toContain(ran);
    expect(main[2]).toContain(ran);
    expect(added(main[1], main[2])).toContain("npm run test:unit");
    expect(eventsOf(repo, host, "command").at(-1)).toMatchObject({ command: "npm test", status: "error", exitCode: 1 });
  });

  test("a prompt recalls what the brief left out, and an unproven claim is sent back once", async () => {
    // Claude Code is wired too, since Copilot runs its hooks and keeps only one answer to a prompt.
    const repo = shop([name, "claude-code"], {
      ".carryover/config.json": '{ "sendBack": true, "budgets": { "brief": 0 } }',
    });
    repo.cli("remember", "The invoice ledger rounds half to even");
    const claim = { say: "All tests pass." };
    const steps = host === "opencode" ? [EDIT, claim] : [EDIT, claim, claim];
    const { main } = await session(repo, name, { prompt: "How does the invoice ledger round?", steps });
    expect(told(main[0])).toContain("half to even");
    expect(main).toHaveLength(steps.length);
    if (host !== "opencode") expect(told(main[2])).toContain("correct the claim");
    expect(eventsOf(repo, host, "prompt")).toHaveLength(1);
    expect(eventsOf(repo, host, "turn-end").at(-1)).toMatchObject({ text: expect.stringContaining(claim.say) });
    expect(eventsOf(repo, host, "end")).toHaveLength(1);
  });

  test("a subagent's work belongs to its parent's session, and it is briefed where the host allows", async () => {
    const repo = experienced(name);
    const { subagent } = await session(repo, name, {
      prompt: "Check the shop",
      steps: [{ delegate: [{ shell: "node --version" }, { say: "Helped." }] }],
    });
    const ownSession = journals(repo).find(({ events }) => events.some((event) => event.kind === "prompt"));
    expect(ownSession?.events.filter(({ kind }) => kind === "prompt")).toMatchObject([{ text: "Check the shop" }]);
    expect(ownSession?.events.filter(({ kind }) => kind === "command")).toMatchObject([
      { command: "node --version", status: "ok" },
    ]);
    // Gemini CLI does not say when a subagent starts, or that a call is a subagent's.
    if (name !== "gemini") expect(told(subagent[0])).toMatch(TRAP);
  });

  test("the model reaches memory through the MCP server", async () => {
    const repo = shop([name], { ".carryover/config.json": '{ "budgets": { "brief": 0, "prompt": 0 } }' });
    const fact = "The ledger rounds half to even";
    repo.cli("remember", fact);
    // Some hosts send their first requests while their servers are still starting.
    const steps: Step[] = [{ repeat: [{ mcp: "recall", input: { query: "ledger" } }], until: fact }];
    const { main } = await session(repo, name, { prompt: "Look around", steps });
    expect(main[1]).not.toContain(fact);
    expect(main.at(-1)).toContain(fact);
  });

  test("the brief comes back after a compaction", async () => {
    const repo = experienced(name);
    const { asides, main } = await COMPACTING[name](repo);
    expect(asides.join()).toMatch(/summar/i);
    expect(main.at(-1)).toContain("The work goes on.");
    expect(eventsOf(repo, host, "compaction").length).toBeGreaterThan(0);
    // The first brief could not have known of this edit.
    expect(told(main.at(-1))).toMatch(/Edited: .*notes\.txt/);
    expect(told(main.at(-1))).toMatch(TRAP);
  });
});

const EDIT: Step = { write: "notes.txt", content: "Totals multiply.\n" };
const prompt = "Write the notes";

/** Reports so much usage that the host compacts in the middle of the turn. */
const overflowing = (name: RealHost, inputTokens: number) => (repo: Scratch) =>
  session(repo, name, {
    prompt,
    steps: [EDIT, { shell: "echo one" }, { shell: "echo two", inputTokens }, { shell: "echo three" }],
  });

const COMPACTING: Record<RealHost, (repo: Scratch) => Promise<Heard>> = {
  "claude-code": overflowing("claude-code", 985_000),
  codex: overflowing("codex", 265_000),
  opencode: overflowing("opencode", 127_000),
  opencode2: overflowing("opencode2", 127_000),
  copilot: (repo) =>
    session(repo, "copilot", {
      prompt,
      env: { COPILOT_PROVIDER_MAX_PROMPT_TOKENS: "24000" },
      steps: [
        EDIT,
        { shell: "seq 1 3000", inputTokens: 20_000 },
        { repeat: [], until: "The work goes on." },
        { shell: "echo three" },
      ],
    }),
  // It compacts only between turns.
  async gemini(repo) {
    const settings = JSON.parse(repo.read(".gemini/settings.json"));
    await session(repo, "gemini", {
      prompt,
      steps: [EDIT, { shell: "seq 1 3000" }, { say: "Written.", inputTokens: 900_000 }],
    });
    repo.write({ ".gemini/settings.json": JSON.stringify({ ...settings, model: { compressionThreshold: 0.001 } }) });
    return session(repo, "gemini", { prompt: "Go on.", resume: true, steps: [{ shell: "echo three" }] });
  },
};
