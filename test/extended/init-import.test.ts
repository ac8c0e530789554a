import { expect, test } from "vitest";
import { createRepo, Scratch } from "../support/scratch.ts";

test("init learns from this repository's past sessions, and keeps that local until it is shared", () => {
  const repo = createRepo({ "package.json": '{ "scripts": { "test:unit": "node --test" } }' }, { initialised: false });
  const runs = [
    { command: "npm test", is_error: true, content: 'Exit code 1\nnpm error Missing script: "test"' },
    { command: "npm run test:unit", is_error: false, content: "# pass 1\n# fail 0" },
  ];
  const messages = runs.flatMap(({ command, ...result }, id) => [
    { role: "assistant", content: [{ type: "tool_use", id: `call${id}`, name: "Bash", input: { command } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: `call${id}`, ...result }] },
  ]);
  const common = { sessionId: "past", cwd: repo.root, timestamp: new Date().toISOString() };
  const transcript = messages.map(
    (message, index) => `${JSON.stringify({ ...common, uuid: `u${index}`, type: message.role, message })}\n`,
  );
  new Scratch(repo.home).write({
    [`.claude/projects/${repo.root.replace(/[^a-z0-9]/gi, "-")}/past.jsonl`]: transcript.join(""),
  });

  expect(repo.cli("init", "--host", "codex", "--no-import")).not.toContain("npm test");
  expect(repo.cli("init", "--host", "codex", "--yes")).toMatch(
    /Learned:.*`npm test`.*test:unit.*carryover share.*learn --auto on/s,
  );
  expect(repo.git("status", "--porcelain", "-uall")).toBe(
    "?? .carryover/config.json\n?? .codex/carryover.txt\n?? AGENTS.md\n",
  );
  expect(repo.json("init", "--host", "codex")).toMatchObject({ files: [], imported: { events: 0 } });
});
