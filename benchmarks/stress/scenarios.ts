import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { journalFile } from "../../src/journal/journal.ts";
import { indexFileOf } from "../../src/lifecycle/open.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { parseObject } from "../../src/project/json.ts";
import { locateProject } from "../../src/project/project.ts";
import { Agent } from "../../test/support/agent.ts";
import { eventsOf } from "../../test/support/journals.ts";
import { connectMcp } from "../../test/support/mcp.ts";
import { countNodeStarts, hookLineOf, startServer } from "../../test/support/relay.ts";
import { createRepo, Scratch, scratchFolder } from "../../test/support/scratch.ts";
import type { Ledger } from "./ledger.ts";

export interface Run {
  ledger: Ledger;
  random: () => number;
  short: boolean;
}

/** Returns the repository to verify, or the reason why the scenario cannot run here. */
export type Scenario = (run: Run) => Promise<Scratch | string>;

const WRITERS = 32;

async function mustRemember(ledger: Ledger, repo: Scratch, nodeArgs?: string[]): Promise<void> {
  const error = await ledger.remember(repo, { nodeArgs });
  if (error) ledger.problems.push(error);
}

/** Runs `step` again and again until `work` is done. */
async function during(work: Promise<unknown>, step: () => void, pauseMs: number): Promise<void> {
  let running = true;
  const finished = work.finally(() => {
    running = false;
  });
  for (; running; await sleep(pauseMs)) step();
  await finished;
}

export const concurrentWriters: Scenario = async ({ ledger, short }) => {
  const repo = createRepo();
  const trees = [repo, ...["a", "b"].map((name) => new Scratch(join(scratchFolder(), name), repo.home))];
  for (const tree of trees.slice(1)) repo.git("worktree", "add", "-q", tree.root);
  const writes = short ? 5 : 25;
  const writers = Array.from({ length: WRITERS }, async (_, index) => {
    const tree = trees[index % trees.length]!;
    const client = index % 4 === 0 ? await connectMcp(tree) : undefined;
    for (let turn = 0; turn < writes; turn++) {
      if (client) {
        const mark = ledger.nextMark();
        const result = await client.callTool({ name: "remember", arguments: { text: `Note ${mark}` } });
        if (result.isError) ledger.problems.push(JSON.stringify(result.content));
        else ledger.records.push(mark);
      } else if (index % 4 === 1) await mustRemember(ledger, tree);
      // Several writers share each session, as parallel tool calls do.
      else await ledger.hook(tree, `session-${index % 6}`, turn);
    }
    await client?.close();
  });
  let commits = 0;
  // A commit that fails on git's lock throws, and fails the run.
  const commit = (): void => {
    repo.write({ "counter.txt": String(++commits) });
    repo.commit();
  };
  await during(Promise.all(writers), commit, 100);
  return repo;
};

export const randomKills: Scenario = async ({ ledger, random, short }) => {
  const repo = createRepo();
  // The window follows the writers' real duration, so that kills keep landing all through their work.
  const windows = { hook: 100, command: 200 };
  for (let turn = 0; ledger.kills < (short ? 40 : 500); turn++) {
    const door = turn % 3 === 0 ? "command" : "hook";
    const killsBefore = ledger.kills;
    const options = { killAfterMs: windows[door] * (0.4 + 0.6 * random()) };
    const error =
      door === "hook" ? await ledger.hook(repo, "session", turn, options) : await ledger.remember(repo, options);
    if (error) ledger.problems.push(error);
    windows[door] *= ledger.kills > killsBefore ? 1.15 : 0.85;
  }
  await mustRemember(ledger, repo);
  return repo;
};

/** Hooks go through the launcher to the host's MCP server, which is killed in the midst of answering, and started again. */
export const killedServer: Scenario = async ({ ledger, random, short }) => {
  if (process.platform === "win32") return "no server answers hooks on Windows";
  const repo = createRepo();
  repo.cli("init", "--host", "claude-code", "--no-import");
  const [line, nodeStarts] = [hookLineOf(repo), countNodeStarts(repo)];
  let hooks = 0;
  for (; ledger.kills < (short ? 5 : 50); ledger.kills++) {
    const server = await startServer(repo);
    let isKilled = false;
    // Only prompts and tools, which the server takes. The last of each writer finds it dead.
    const send = (): Promise<void> => ledger.hook(repo, "session", 1 + (hooks++ % 3), { line });
    await send();
    const writers = Array.from({ length: 3 }, async () => {
      while (!isKilled) await send();
      await send();
    });
    await sleep(300 * random());
    await server.kill();
    isKilled = true;
    await Promise.all(writers);
  }
  if (nodeStarts() === 0 || nodeStarts() >= hooks) {
    ledger.problems.push(`Node answered ${nodeStarts()} of ${hooks} hooks, so one of the two paths was not tried.`);
  }
  const sent = [...eventsOf(repo, "claude-code", "prompt"), ...eventsOf(repo, "claude-code", "command")];
  if (sent.length !== hooks) ledger.problems.push(`${hooks} hooks left ${sent.length} events in the journal.`);
  await mustRemember(ledger, repo);
  return repo;
};

export const damagedIndex: Scenario = async ({ ledger, random, short }) => {
  const repo = createRepo();
  const index = indexFileOf(locateProject(repo.root));
  const overwritePart = (): void => {
    if (!existsSync(index)) return;
    const descriptor = openSync(index, "r+");
    writeSync(descriptor, Buffer.alloc(4_096, 0x55), 0, 4_096, 4_096 * Math.floor(random() * 30));
    closeSync(descriptor);
  };
  for (let turn = 0; turn < (short ? 10 : 100); turn++) {
    await Promise.all([mustRemember(ledger, repo), ledger.hook(repo, "session", turn)]);
    if (turn % 2 === 0) overwritePart();
    else removeDatabase(index);
  }
  return repo;
};

const journalOf = (repo: Scratch): string => journalFile(locateProject(repo.root).localDir, "claude-code-session");

/** The session must still learn a trap from what it does next, be stopped once by it, and get through on a retry. */
function mustGoOn(ledger: Ledger, repo: Scratch): void {
  const script = `npm run ${ledger.nextMark()}`;
  const [agent, later] = [new Agent(repo, "session"), new Agent(repo)];
  agent.ran(script, 1, `npm error Missing script: "${script.split(" ")[2]}"`);
  agent.ran(`${script}:all`, 0);
  agent.stop();
  if (!later.before(script).includes("Stopped once")) ledger.problems.push(`Nothing was learned of \`${script}\`.`);
  agent.before(script);
  if (agent.before(script).includes("Stopped once")) ledger.problems.push(`A retry of \`${script}\` was denied.`);
}

const SCRIPTS = { "package.json": '{ "scripts": { "test": "node --test" } }' };

export const oversizedLine: Scenario = async ({ ledger, short }) => {
  const repo = createRepo(SCRIPTS);
  const agent = new Agent(repo, "session");
  const vendored = Array.from(
    { length: short ? 3_000 : 9_000 },
    (_, index) => `vendor/${"package/".repeat(short ? 45 : 15)}${index}.js`,
  );
  agent.start();
  repo.write(Object.fromEntries(vendored.map((path) => [path, path])));
  agent.shell("git add -A && git commit -qm Vendor");
  agent.stop();
  // An earlier release wrote every path on one line.
  const line = { kind: "tree", at: new Date().toISOString(), changed: vendored };
  appendFileSync(journalOf(repo), `${JSON.stringify(line)}\n`);
  for (let turn = 0; turn < 10; turn++) await ledger.hook(repo, "session", turn);
  await mustRemember(ledger, repo);
  mustGoOn(ledger, repo);
  return repo;
};

export const cutJournal: Scenario = async ({ ledger, random, short }) => {
  const repo = createRepo(SCRIPTS);
  const file = journalOf(repo);
  for (let round = 0; round < (short ? 2 : 20); round++) {
    for (let turn = 0; turn < 5; turn++) await ledger.hook(repo, "session", turn);
    truncateSync(file, Math.floor(statSync(file).size * (0.5 + 0.5 * random())));
    // What was cut off is gone. Every whole line before it, and all that comes after, must still be found.
    const whole = readFileSync(file, "utf8")
      .replace(/[^\n]*$/, "")
      .split("\n")
      .filter((line) => parseObject(line) && !line.includes('"kind":"told"'))
      .join();
    ledger.events.splice(0, Infinity, ...ledger.events.filter((mark) => whole.includes(mark)));
    mustGoOn(ledger, repo);
  }
  for (let turn = 0; turn < 5; turn++) await ledger.hook(repo, "session", turn);
  await mustRemember(ledger, repo);
  if (repo.json("status").troubles.length === 0) ledger.problems.push("`status` does not mention the cut journal.");
  return repo;
};

export const jumpingClock: Scenario = async ({ ledger, random, short }) => {
  const repo = createRepo();
  const preload = join(repo.home, "clock.cjs");
  for (let turn = 0; turn < (short ? 10 : 50); turn++) {
    const offset = Math.round((random() - 0.5) * 800 * 86_400_000);
    const now = `Real.now() + ${offset}`;
    const shifted = `class extends Real { constructor(...a) { super(...(a.length ? a : [${now}])); } static now() { return ${now}; } }`;
    writeFileSync(preload, `const Real = Date; globalThis.Date = ${shifted};`);
    const nodeArgs = ["--require", preload];
    await Promise.all([mustRemember(ledger, repo, nodeArgs), ledger.hook(repo, "session", turn, { nodeArgs })]);
  }
  return repo;
};

export const fullDisk: Scenario = async ({ ledger }) => {
  const disk = join(scratchFolder(), "disk");
  mkdirSync(disk);
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]).status !== 0)
    return "it needs the right to mount a small disk";
  try {
    const source = createRepo();
    const repo = new Scratch(join(disk, "shop"), source.home);
    source.git("clone", "-q", source.root, repo.root);
    const write = async (): Promise<void> => {
      await mustRemember(ledger, repo);
      for (let turn = 0; turn < 5; turn++) await ledger.hook(repo, "session", turn);
    };
    await write();
    spawnSync("dd", ["if=/dev/zero", `of=${join(disk, "filler")}`, "bs=4k"]);
    // A hook must exit 0 even when it could not write, so on a full disk it says so through `status` instead.
    for (let turn = 0; turn < 20; turn++) await ledger.hook(repo, "session", turn, { acknowledges: false });
    if (!(await ledger.remember(repo))) ledger.problems.push("`remember` reported success on a full disk.");
    rmSync(join(disk, "filler"));
    await write();
    if (repo.json("status").troubles.length === 0) ledger.problems.push("`status` does not mention the full disk.");
    const copy = new Scratch(join(scratchFolder(), "copy"), repo.home);
    execFileSync("cp", ["-a", repo.root, copy.root]);
    return copy;
  } finally {
    spawnSync("umount", ["--lazy", disk]);
  }
};
