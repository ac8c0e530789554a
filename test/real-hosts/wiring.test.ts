import { appendFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listFolder } from "../../src/project/files.ts";
import { eventsOf } from "../support/journals.ts";
import { countNodeStarts, launcherOf } from "../support/relay.ts";
import { BIN, cleanEnv, PACKAGE, Scratch, SLOW_CLOCK, scratchFolder } from "../support/scratch.ts";
import { keep } from "../support/store.ts";
import { trustInCodex } from "./support/codex-trust.ts";
import { DRIVERS, REAL_HOSTS } from "./support/drivers.ts";
import { installed } from "./support/install.ts";
import { startModel } from "./support/model.ts";
import { notesIn, session, shop, told } from "./support/session.ts";

const FACT = "The ledger rounds half to even";
const script = { prompt: "Look around", steps: [{ shell: "echo $((6 * 7))x" }] };

/** The PATH of a user who has installed the command. */
function withCommand(name = "carryover", program = BIN): Record<string, string> {
  const folder = scratchFolder();
  symlinkSync(program, join(folder, name));
  return { PATH: folder + delimiter + process.env.PATH };
}

describe.each(["claude-code", "codex"] as const)("%s", (name) => {
  test("personal wiring loads from a subfolder, and in a worktree that is made later", async () => {
    const repo = shop([name]);
    repo.commit();
    repo.cli("remember", FACT);
    const worktree = join(scratchFolder(), "later");
    repo.git("worktree", "add", "-q", worktree);
    for (const cwd of [repo.path("src"), worktree]) {
      expect(told((await session(repo, name, { ...script, cwd })).main[0]), cwd).toContain(FACT);
    }
    expect(eventsOf(repo, name, "command")).toMatchObject([{ status: "ok" }, { status: "ok" }]);
  });
});

const fromMarketplace = (verb: string): string[][] => [
  ["plugin", "marketplace", "add", PACKAGE],
  ["plugin", verb, "carryover@carryover"],
];

/** The commands that docs/hosts.md gives. */
const PLUGIN_COMMANDS = {
  "claude-code": fromMarketplace("install"),
  codex: fromMarketplace("add"),
  copilot: fromMarketplace("install"),
  gemini: [["extensions", "install", join(PACKAGE, "plugin/gemini"), "--consent"]],
};

test.each(["claude-code", "codex", "copilot", "gemini"] as const)(
  "the plugin for %s briefs, observes and brings its skill and server, and nothing counts twice beside the wiring of init",
  async (name) => {
    const program = [...(name === "gemini" ? [await installed("node22")] : []), await installed(name)];
    for (const wired of [[], [name]]) {
      const repo = shop(wired);
      repo.cli("remember", FACT);
      mkdirSync(join(repo.home, ".codex"));
      // It writes the settings that turn telemetry off. Codex's would give its approvals too early.
      const model = await startModel(() => undefined);
      onTestFinished(() => void model.close());
      const launch = { url: model.url, home: repo.home, root: repo.root, prompt: "", resume: false };
      const { env } = name === "codex" ? { env: {} } : await DRIVERS[name].launch(launch);
      const options = { cwd: repo.root, env: { ...cleanEnv(repo.home), ...env }, extendEnv: false, input: "" };
      for (const args of PLUGIN_COMMANDS[name]) await execa(program[0]!, [...program.slice(1), ...args], options);

      // Codex keeps its trust in a plugin's hooks in another form than `trustInCodex` writes.
      const args = name === "codex" ? ["--dangerously-bypass-hook-trust"] : [];
      const { main } = await session(repo, name, { ...script, args, env: withCommand() });
      expect(notesIn(main[1]).filter((note) => note.includes(FACT))).toHaveLength(1);
      expect(main[1]).toContain("carryover-recall-and-handoff");
      if (name === "copilot" || name === "gemini") expect(main[1]).toMatch(/carryover[-_]remember/);
      expect(eventsOf(repo, name, "command")).toHaveLength(1);
      if (wired.length === 0) expect(repo.run(["doctor"]).stdout).toContain("The plugin is on.");
    }
  },
);

test.each(REAL_HOSTS)(
  "team wiring in %s works for its author, and is silent for a teammate without Carryover",
  async (name) => {
    const repo = shop([name], {}, "--team");
    repo.cli("remember", FACT);
    repo.commit();
    expect(told((await session(repo, name, script)).main[0])).toContain(FACT);
    expect(eventsOf(repo, DRIVERS[name].host, "command")).toHaveLength(1);

    const teammate = new Scratch(join(scratchFolder(), "clone"));
    repo.git("clone", "-q", ".", teammate.root);
    const { main } = await session(teammate, name, script);
    expect(main[1]).toContain("42x");
    expect(told(main[1])).toBe("");
  },
);

test.each(REAL_HOSTS)("%s has its tool hooks answered by the MCP server, with no Node started", async (name) => {
  const repo = shop([name]);
  await keep(repo, "Stamps are made by the release job", { enforce: { command: "touch stamp" }, when: ["subject"] });
  const nodeStarts = countNodeStarts(repo, ["--require", SLOW_CLOCK]);
  const counts: number[] = [];
  const isServed = (): boolean => listFolder(join(launcherOf(repo), "../relay")).some((one) => /^\d/.test(one));
  const beforeStep = async (): Promise<void> => {
    if (counts.length > 0) await vi.waitUntil(isServed, 60_000);
    counts.push(nodeStarts());
  };
  const steps = ["echo 1", "echo 2", "touch stamp", "echo 3"].map((shell) => ({ shell }));
  const { main } = await session(repo, name, { prompt: "Count", steps, beforeStep });
  expect(told(main[3])).toContain("Stopped once");
  expect(eventsOf(repo, DRIVERS[name].host, "command").filter(({ status }: any) => status === "ok")).toHaveLength(3);
  // The server may come up during the first step, whose last hook need not be awaited.
  expect(counts[4]).toBe(counts[2]);
});

test("doctor follows Codex from untrusted and silent to trusted and firing", async () => {
  const repo = shop(["codex"]);
  const findings = (): object[] => repo.json("doctor").findings.filter(({ subject }: any) => subject === "codex");
  expect(findings()).toContainEqual(expect.objectContaining({ remedy: expect.stringContaining("Hooks need review") }));
  await session(repo, "codex", script);
  expect(findings()).toMatchObject([
    { message: "Wired." },
    { message: "Trusted." },
    { message: expect.stringContaining("last fired") },
  ]);
});

test("when init --team changes Codex's hooks, init and doctor name the approval that is owed again", async () => {
  const repo = shop(["codex"]);
  await trustInCodex(repo.home, repo.root);
  const env = withCommand("codex", await installed("codex"));
  const json = (...args: string[]) => JSON.parse(repo.run([...args, "--json"], { env }).stdout);
  const approvals = (...flags: string[]) => json("init", "--host", "codex", ...flags).hosts[0].approvals;
  const owed = [expect.stringContaining("Hooks need review")];
  expect([approvals(), approvals("--team", "--dry-run"), approvals("--team")]).toEqual([[], owed, owed]);
  // The files' times now suggest that all is well, so only Codex's own answer can tell.
  appendFileSync(join(repo.home, ".codex/config.toml"), "\n");
  expect(json("doctor").findings).toContainEqual(
    expect.objectContaining({ message: "The hooks have changed since they were trusted." }),
  );
});

test("Codex still runs the hooks that it trusted after a switch of Node, and carries on when we are gone", async () => {
  const repo = shop(["codex"]);
  repo.cli("remember", FACT);
  await trustInCodex(repo.home, repo.root);
  const options = { cwd: repo.root, env: cleanEnv(repo.home), extendEnv: false };
  const { stdout } = await execa(await installed("node22"), [BIN, "init", "--host", "codex", "--json"], options);
  expect(JSON.parse(stdout)).toMatchObject({ files: [], hosts: [{ approvals: [] }] });
  expect(told((await session(repo, "codex", script)).main[0])).toContain(FACT);

  rmSync(join(repo.home, ".local/share/carryover"), { recursive: true });
  const { main } = await session(repo, "codex", script);
  expect(main[1]).toContain("42x");
  expect(told(main[1])).toBe("");
});
