// Prints times as multiples of `node -e 0`. Usage: npm run bench:speed [-- --only TEXT] [-- --rounds N] [-- --large]
// --only picks rows by their name or heading. --large times every hook in the large repository, not just those that run git.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Agent } from "../../test/support/agent.ts";
import { hookLineOf, startServer } from "../../test/support/relay.ts";
import { createRepo, discard, hasShared, type Scratch, SHARED, scratchFolder } from "../../test/support/scratch.ts";
import { createFixture, missingScript, type Size, sourceFile } from "./fixture.ts";
import { type Call, type Case, measure } from "./measure.ts";
import { COMMANDS, timeCommands } from "./real-host.ts";
import { RULES, timeRules } from "./rules.ts";

const { values: flags } = parseArgs({
  options: {
    large: { type: "boolean" },
    only: { type: "string", default: "" },
    rounds: { type: "string", default: "21" },
  },
});
const folder = scratchFolder();
process.env.CARRYOVER_TEST_FOLDER = folder;

const SILENT = /^$/;

function hookCases(repo: Scratch, trap: string): Case[] {
  const event = (name: string, fields: object, before?: (agent: Agent) => void) => (): Call => {
    const agent = new Agent(repo);
    before?.(agent);
    const payload = {
      session_id: agent.id,
      cwd: repo.root,
      hook_event_name: name,
      tool_use_id: randomUUID(),
      ...fields,
    };
    return { repo, args: ["hook", "claude-code"], input: JSON.stringify(payload) };
  };
  const bash = (command: string, rest = {}) => ({ tool_name: "Bash", tool_input: { command }, ...rest });
  const passed = bash("git log --oneline | head -3", { tool_response: { stdout: "1a2b3c4 Start\n", stderr: "" } });
  const failed = bash(`npm run ${trap}`, { error: `Exit code 1\n${missingScript(trap)}` });
  const edited = {
    tool_name: "Write",
    tool_input: { file_path: repo.path(sourceFile(1)), content: "" },
    tool_response: {},
  };
  const prompt = { prompt: "Why does the tide forecaster poll instead of using websockets?" };
  // A tool is never a session's first event, and its hook may have the last command's result to catch up on.
  const midway = (agent: Agent): void => {
    agent.prompt("Go on.");
    agent.ran("ls src", 0, "part0");
  };
  // It ends on an edit, so the tree has still to be read.
  const work = (agent: Agent): void => {
    agent.prompt("Go on.");
    agent.edit(sourceFile(1), `export const value = "${randomUUID()}";\n`);
  };
  return [
    {
      name: "before a command, silent",
      prints: SILENT,
      prepare: event("PreToolUse", bash("git log --oneline | head -3"), midway),
    },
    { name: "after a command, silent", prints: SILENT, prepare: event("PostToolUse", passed, midway) },
    { name: "after an edit, silent", prints: SILENT, prepare: event("PostToolUse", edited, midway) },
    {
      name: "before a command, denying",
      prints: /deny/,
      prepare: event("PreToolUse", bash(`npm run ${trap}`), midway),
    },
    {
      name: "after a failure, recalling",
      target: 2.5,
      prints: /:all/,
      prepare: event("PostToolUseFailure", failed, midway),
    },
    { name: "prompt, recalling", target: 2.5, prints: /firewall/, prepare: event("UserPromptSubmit", prompt) },
    {
      name: "end of turn",
      target: 4,
      prints: SILENT,
      prepare: event("Stop", { last_assistant_message: "Done." }, work),
    },
    {
      name: "session start",
      target: 2.5,
      prints: /Constraint:/,
      prepare: event("SessionStart", { source: "startup" }),
    },
  ];
}

function commandCases(repo: Scratch, target: number): Case[] {
  return [
    { name: "resume", target, prints: /Constraint:/, prepare: () => ({ repo, args: ["resume"] }) },
    {
      name: "recall",
      target,
      prints: /firewall/,
      prepare: () => ({ repo, args: ["recall", "tide forecaster websockets"] }),
    },
  ];
}

const isWanted = (...names: string[]): boolean => names.some((name) => name.includes(flags.only));
const ms = (value: number): string => `${value.toFixed(1)} ms`;

function print(name: string, cells: (string | number)[], isMissed = false): void {
  console.log(name.padEnd(42) + cells.map((cell) => String(cell).padStart(10)).join("") + (isMissed ? "  missed" : ""));
}

function report(heading: string, cases: Case[], rounds = Number(flags.rounds)): void {
  print(`\n${heading} `, ["× node", "target", "slowest", "peak"]);
  for (const item of cases.filter(({ name }) => isWanted(name, heading))) {
    const { ratio, slowestMs, peakMb } = measure(item, rounds);
    const cells = [
      ratio.toFixed(2),
      item.target ?? "",
      `${Math.round(slowestMs)} ms`,
      peakMb ? `${Math.round(peakMb)} MB` : "",
    ];
    print(`  ${item.name}`, cells, ratio > (item.target ?? Infinity));
  }
}

const fixtures = new Map<string, ReturnType<typeof createFixture>>();
const headingOf = ({ records, files }: Size): string => `${records} records, ${files} files`;

function fixtureOf(size: Size): ReturnType<typeof createFixture> {
  const fixture = fixtures.get(headingOf(size)) ?? createFixture(size);
  fixtures.set(headingOf(size), fixture);
  return fixture;
}

function reportOn(size: Size, casesOf: (repo: Scratch, trap: string) => Case[]): void {
  // A fixture takes a while to make, and a case touches its repository only when it is prepared.
  if (!isWanted(headingOf(size), ...casesOf(createRepo(), "").map(({ name }) => name))) return;
  const { repo, trap } = fixtureOf(size);
  report(headingOf(size), casesOf(repo, trap));
}

function largeTreeCases(repo: Scratch, trap: string): Case[] {
  return hookCases(repo, trap).flatMap((item) => {
    if (item.name === "end of turn") return item;
    return flags.large || item.name === "session start" ? { ...item, target: undefined } : [];
  });
}

const USUAL_TREE: Size = { records: 10_000, files: 1_000 };
const TARGETS = { realHost: 0.5, rulesPercent: 5, import: 60 };

async function reportServed(): Promise<void> {
  const heading = "the same, answered by the MCP server";
  const served = (cases: Case[]): Case[] =>
    cases.filter(({ name }) => !["end of turn", "session start"].includes(name));
  if (!isWanted(heading, ...served(hookCases(createRepo(), "")).map(({ name }) => name))) return;
  const { repo, trap } = fixtureOf(USUAL_TREE);
  repo.cli("init", "--host", "claude-code", "--no-import");
  const [server, line] = [await startServer(repo), hookLineOf(repo)];
  try {
    const cases = served(hookCases(repo, trap)).map((item) => ({
      ...item,
      prepare: () => ({ ...item.prepare(), line }),
    }));
    report(heading, cases);
  } finally {
    await server.close();
  }
}

async function reportRealHosts(): Promise<void> {
  const heading = `real hosts, each of ${COMMANDS} commands`;
  const hosts = (["claude-code", "codex"] as const).filter((host) => isWanted(host, heading));
  if (hosts.length > 0) print(`\n${heading} `, ["× node", "target", "added", "without", "node"]);
  for (const host of hosts) {
    const { addedMs, bareMs, nodeMs } = await timeCommands(host, fixtureOf(USUAL_TREE).repo);
    const cells = [(addedMs / nodeMs).toFixed(2), TARGETS.realHost, ms(addedMs), ms(bareMs), ms(nodeMs)];
    print(`  ${host}`, cells, addedMs / nodeMs > TARGETS.realHost);
  }
}

async function reportRules(): Promise<void> {
  const heading = `${RULES} enforced rules`;
  if (!isWanted(heading)) return;
  print(`\n${heading} `, ["added", "target", "with", "without"]);
  for (const { name, withMs, withoutMs } of await timeRules(5 * Number(flags.rounds))) {
    const percent = 100 * (withMs / withoutMs - 1);
    const cells = [`${percent.toFixed(1)}%`, `${TARGETS.rulesPercent}%`, ms(withMs), ms(withoutMs)];
    print(`  ${name}`, cells, percent >= TARGETS.rulesPercent);
  }
}

try {
  reportOn(USUAL_TREE, (repo, trap) => [...hookCases(repo, trap), ...commandCases(repo, 6)]);
  await reportServed();
  await reportRealHosts();
  await reportRules();
  if (isWanted("import") && hasShared("corpus/series")) {
    const prepare = (): Call => ({ repo: createRepo(), args: ["import", join(SHARED, "corpus/series"), "--json"] });
    report("corpus/series", [{ name: "import", target: TARGETS.import, prints: /"commands"/, prepare }], 5);
  }
  reportOn({ records: 10_000, files: 100_000 }, largeTreeCases);
  const [trouble] = [...fixtures.values()].flatMap(({ repo }) => repo.json("status").troubles);
  if (trouble) throw new Error(`A hook failed during the run: ${trouble.message}`);
} finally {
  discard(folder);
}
