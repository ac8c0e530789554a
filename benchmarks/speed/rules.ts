import { randomUUID } from "node:crypto";
import type { Enforce } from "../../src/memory/enforce.ts";
import { formatRecord } from "../../src/memory/record-format.ts";
import { Agent } from "../../test/support/agent.ts";
import { hookLineOf, runLine, startServer } from "../../test/support/relay.ts";
import type { Scratch } from "../../test/support/scratch.ts";
import { createFixture, recordOf, sourceFile } from "./fixture.ts";
import { median, waitForWorkers } from "./measure.ts";

export const RULES = 200;
const WARM_UP_ROUNDS = 20;
const PROGRAMS = ["git", "npm", "docker", "kubectl", "terraform"];

/** The four forms in turn. The timed command's program has rules, and every rule on edits must be ruled out. */
function enforceOf(n: number): Enforce {
  const forms: Enforce[] = [
    { command: `${PROGRAMS[n % PROGRAMS.length]} task${n} --force` },
    { edit: `src/generated${n}/**` },
    { text: `@skip${n}`, in: "src/**" },
    { passes: `npm run check${n}`, before: "push" },
  ];
  return forms[n % forms.length]!;
}

function repoWith(rules: number): Scratch {
  const { repo } = createFixture({ records: 1_000, files: 1_000 });
  for (let n = 0; n < rules; n++) {
    const record = { ...recordOf("constraint", `Keep to house rule ${n}`), enforce: enforceOf(n) };
    repo.write({
      [`.git/carryover/memory/project/constraints/${record.id}.md`]: formatRecord(record, { local: true }),
    });
  }
  repo.cli("init", "--host", "claude-code", "--no-import");
  repo.cli("status");
  const agent = new Agent(repo, "timed");
  agent.start();
  agent.prompt("Go on.");
  if (rules > 0 && !agent.before("git task0 --force").includes("Stopped once")) throw new Error("No rule is enforced.");
  waitForWorkers(repo);
  return repo;
}

const TOOLS = {
  "a command": () => ({ tool_name: "Bash", tool_input: { command: "git log --oneline | head -3" } }),
  "an edit": (repo: Scratch) => ({
    tool_name: "Write",
    tool_input: { file_path: repo.path(sourceFile(1)), content: "export const value = 2;\n" },
  }),
};

async function timeHook(repo: Scratch, line: string, tool: object): Promise<number> {
  const event = { session_id: "timed", cwd: repo.root, hook_event_name: "PreToolUse", tool_use_id: randomUUID() };
  const started = performance.now();
  const { stdout } = await runLine(repo, line, JSON.stringify({ ...event, ...tool }));
  if (stdout) throw new Error(`A hook that should be silent said ${stdout}`);
  return performance.now() - started;
}

export interface RuleCost {
  name: string;
  withoutMs: number;
  withMs: number;
}

/** Times the hook line before a tool in two repositories that differ only in their rules, taking turns. */
export async function timeRules(rounds: number): Promise<RuleCost[]> {
  const runs = [repoWith(0), repoWith(RULES)].map((repo) => ({ repo, line: hookLineOf(repo) }));
  const costs: RuleCost[] = [];
  for (const answerer of ["Node", "the server"]) {
    const servers = answerer === "Node" ? [] : await Promise.all(runs.map(({ repo }) => startServer(repo)));
    try {
      for (const [name, toolIn] of Object.entries(TOOLS)) {
        const times: [number[], number[]] = [[], []];
        for (let round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
          for (const index of round % 2 ? [0, 1] : [1, 0]) {
            const { repo, line } = runs[index]!;
            times[index]!.push(await timeHook(repo, line, toolIn(repo)));
          }
        }
        const [withoutMs = 0, withMs = 0] = times.map((all) => median(all.slice(WARM_UP_ROUNDS)));
        costs.push({ name: `before ${name}, by ${answerer}`, withoutMs, withMs });
      }
    } finally {
      await Promise.all(servers.map((server) => server.close()));
    }
  }
  return costs;
}
