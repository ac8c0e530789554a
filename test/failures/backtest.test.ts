import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { MISSING_SCRIPT, TYPE_ERROR } from "./session.ts";

type Call = [minute: number, command: string, error?: string];

function transcript(sessionId: string, calls: Call[]): string {
  const records = calls.flatMap(([minute, command, error]) => {
    const id = `${sessionId}-${minute}`;
    const record = (type: string, second: number, block: object) => {
      const timestamp = new Date(Date.UTC(2026, 0, 1, 9, minute, second)).toISOString();
      return {
        type,
        sessionId,
        uuid: `${id}-${type}`,
        cwd: "/work/shop",
        timestamp,
        message: { role: type, content: [block] },
      };
    };
    const content = error ? `Exit code 1\n${error}` : "";
    return [
      record("assistant", 0, { type: "tool_use", id, name: "Bash", input: { command } }),
      record("user", 5, { type: "tool_result", tool_use_id: id, is_error: error !== undefined, content }),
    ];
  });
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

test("backtest tells what would have been caught, from only what came before, and changes nothing", () => {
  const [repo, history] = [createRepo({}, { initialised: false }), new Scratch(scratchFolder())];
  history.write({
    "a.jsonl": transcript("a", [
      [0, "touch ran"],
      [3, "npm test", MISSING_SCRIPT],
      [4, "node --test"],
      [9, "npx tsc", TYPE_ERROR],
    ]),
    "b.jsonl": transcript("b", [
      [1, "npx tsc", TYPE_ERROR],
      [5, "npm test", MISSING_SCRIPT],
    ]),
    "c.jsonl": transcript("c", [[20, "npm test"]]),
  });
  const { summary, commands } = repo.json("backtest", history.root);
  expect(
    commands.map((call: Record<string, unknown>) => [call.callId, call.outcome, call.warned, call.recalled, call.fix]),
  ).toEqual([
    ["a-0", "passed", false, false, null],
    ["b-1", "failed", false, false, null],
    ["a-3", "failed", false, false, null],
    ["a-4", "passed", false, false, null],
    ["b-5", "failed", true, true, "`node --test` works"],
    ["a-9", "failed", false, true, null],
    ["c-20", "passed", true, false, "`node --test` works"],
  ]);
  expect(summary).toMatchObject({
    sessions: 3,
    failures: 4,
    repeats: 2,
    repeatsWithFix: 1,
    warnings: 2,
    wrongWarnings: 1,
  });
  expect(repo.cli("backtest", history.root)).toMatch(/Warnings +2 .* 1 of them wrongly/);

  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  expect(existsSync(repo.path(".git/carryover"))).toBe(false);
  expect(readdirSync(repo.home)).toEqual([]);
});

test("backtest says what to do when there is nothing to replay", () => {
  const repo = createRepo({ "notes.txt": "no transcript" });
  for (const paths of [[], ["notes.txt"], ["gone.jsonl"]]) {
    const { status, stderr } = repo.run(["backtest", ...paths]);
    expect(status).toBe(1);
    expect(stderr).toContain(paths[0] ?? "No transcripts");
  }
});

test("it lists the calls that each rule would have stopped, once in each session", () => {
  const repo = createRepo();
  const { id } = repo.json("remember", "Read the plan first", "--enforce", '{"command": "terraform apply"}');
  const calls: Call[] = [
    [1, "git commit -m 'terraform apply'"],
    [2, "cd infra && terraform apply"],
    [3, "cd infra && terraform apply"],
  ];
  repo.write({ "past/a.jsonl": transcript("a", calls), "past/b.jsonl": transcript("b", [[9, "terraform apply"]]) });
  expect(repo.json("backtest", "past").rules).toMatchObject([{ id, fired: ["a-2", "b-9"] }]);
});
