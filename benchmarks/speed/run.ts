// Prints times as multiples of `node -e 0`. Usage: npm run bench:speed [-- --large] [-- --only TEXT] [-- --rounds N]
// --large adds a repository of 100,000 files.
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Agent } from "../../test/support/agent.ts";
import { createRepo, hasShared, type Scratch, SHARED, scratchFolder } from "../../test/support/scratch.ts";
import { createFixture, missingScript, type Size, sourceFile } from "./fixture.ts";
import { type Call, type Case, measure } from "./measure.ts";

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
  const work = (agent: Agent): void => {
    agent.start();
    agent.edit(sourceFile(1), `export const value = "${randomUUID()}";\n`);
    agent.ran("npx tsc", 0);
  };
  return [
    {
      name: "before a command, silent",
      target: 1.3,
      prints: SILENT,
      prepare: event("PreToolUse", bash("git log --oneline | head -3"), midway),
    },
    { name: "after a command, silent", target: 1.3, prints: SILENT, prepare: event("PostToolUse", passed, midway) },
    { name: "after an edit, silent", target: 1.3, prints: SILENT, prepare: event("PostToolUse", edited, midway) },
    {
      name: "before a command, denying",
      target: 1.7,
      prints: /deny/,
      prepare: event("PreToolUse", bash(`npm run ${trap}`), midway),
    },
    {
      name: "after a failure, recalling",
      target: 1.7,
      prints: /:all/,
      prepare: event("PostToolUseFailure", failed, midway),
    },
    { name: "prompt, recalling", target: 2, prints: /firewall/, prepare: event("UserPromptSubmit", prompt) },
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

function report(heading: string, cases: Case[], rounds = Number(flags.rounds)): void {
  console.log(`\n${heading.padEnd(34)} × node  target  slowest    peak`);
  for (const item of cases.filter(({ name }) => name.includes(flags.only))) {
    const { ratio, slowestMs, peakMb } = measure(item, rounds);
    const cells = [ratio.toFixed(2), item.target ?? "", `${Math.round(slowestMs)} ms`, `${Math.round(peakMb)} MB`];
    const missed = item.target && ratio > item.target ? "  missed" : "";
    console.log(`  ${item.name.padEnd(31)}${cells.map((cell) => String(cell).padStart(8)).join("")}${missed}`);
  }
}

function reportOn(size: Size, casesOf: (repo: Scratch, trap: string) => Case[]): void {
  // A fixture takes a while to make, and a case touches its repository only when it is prepared.
  if (!casesOf(createRepo(), "").some(({ name }) => name.includes(flags.only))) return;
  const { repo, trap } = createFixture(size);
  report(`${size.records} records, ${size.files} files`, casesOf(repo, trap));
  const [trouble] = repo.json("status").troubles;
  if (trouble) throw new Error(`A hook failed during the run: ${trouble.message}`);
}

try {
  reportOn({ records: 10_000, files: 1_000 }, (repo, trap) => [...hookCases(repo, trap), ...commandCases(repo, 6)]);
  reportOn({ records: 1_000, files: 1_000 }, (repo) => commandCases(repo, 4));
  if (flags.large) {
    reportOn({ records: 10_000, files: 100_000 }, (repo, trap) =>
      hookCases(repo, trap).map((item) => ({ ...item, target: undefined })),
    );
  }
  if (hasShared("corpus/series")) {
    const prepare = (): Call => ({ repo: createRepo(), args: ["import", join(SHARED, "corpus/series"), "--json"] });
    report("corpus/series", [{ name: "import", target: 40, prints: /"commands"/, prepare }], 5);
  }
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
