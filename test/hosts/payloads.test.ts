import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { ADAPTERS } from "../../src/hosts/adapters.ts";
import { eventsOf, journals } from "../support/journals.ts";
import { CHECKOUT, createRepo, scratchFolder } from "../support/scratch.ts";
import { deliver } from "./deliver.ts";
import { DIALECTS } from "./dialects.ts";

// The fixtures are payloads that the real hosts sent.
const FIXTURES = join(CHECKOUT, "test/fixtures/hosts");
const recorded = (name: string, fields: object = {}) => ({
  ...JSON.parse(readFileSync(join(FIXTURES, `${name}.json`), "utf8")),
  ...fields,
});
const parse = (host: string, payload: object, event?: string) => ADAPTERS[host]?.parse({ ...payload }, event);

test.each<[string, object[] | undefined]>([
  ["claude-code/PostToolUseFailure", [{ status: "error", exitCode: 1, durationMs: 244 }]],
  ["claude-code/PostToolUseFailure.subagent", [{ status: "error", agent: expect.any(String) }]],
  ["claude-code/PostToolUse.grep-exit-1", [{ status: "ok", exitCode: 1 }]],
  ["claude-code/PostToolUse.timed-out", [{ status: "unknown" }]],
  ["claude-code/PostToolUse.edit", [{ kind: "edit", diff: "-a - b\n+a + b" }]],
  ["claude-code/PostToolBatch.failed-edit", undefined],
  ["codex/PostToolUse.apply_patch", [{ paths: ["/home/dev/shop/src/cart.mjs", "/home/dev/shop/NOTES.md"] }]],
  ["copilot/postToolUse.shell-fail", [{ status: "error", exitCode: 3 }]],
  ["gemini/AfterTool.background", [{ status: "unknown" }]],
  ["gemini/AfterTool.exit-0-prints-exit-code", [{ status: "ok" }]],
  ["gemini/AfterTool.read-error", []],
  ["gemini/BeforeAgent.with-injected-context", [{ text: "Fix the failing cart total test." }]],
])("%s", (name, events) => {
  const [host = "", event] = name.split(/[/.]/);
  expect({ events: parse(host, recorded(name, { transcript_path: null }), event)?.events }).toMatchObject({ events });
});

describe("a result that arrives late settles its command", () => {
  test("Claude Code's notice of a background task, which is no prompt", () => {
    const repo = createRepo();
    for (const name of ["PostToolUse.background", "UserPromptSubmit.task-notification"]) {
      deliver("claude-code", [recorded(`claude-code/${name}`, { cwd: repo.root })]);
    }
    expect(journals(repo)[0]?.events).toMatchObject([{ status: "unknown" }, { status: "error", exitCode: 4 }]);
  });

  test("Codex's transcript, when it was written after the hook ran", () => {
    const repo = createRepo();
    const payload = recorded("codex/PostToolUse.bash-exit-1", {
      cwd: repo.root,
      transcript_path: join(repo.home, "rollout.jsonl"),
    });
    deliver("codex", [payload]);
    copyFileSync(join(FIXTURES, "codex/rollout.jsonl"), payload.transcript_path);
    deliver("codex", [{ ...payload, hook_event_name: "Stop" }]);
    expect(eventsOf(repo, "codex", "command")).toMatchObject([{ status: "unknown" }, { status: "error", exitCode: 1 }]);
  });

  test("Copilot's later read of the same shell", () => {
    const repo = createRepo();
    for (const name of ["start", "finish"]) {
      deliver("copilot", [recorded(`copilot/postToolUse.background-${name}`, { cwd: repo.root }), "postToolUse"]);
    }
    expect(eventsOf(repo, "copilot", "command")).toMatchObject([
      { status: "unknown" },
      { exitCode: 7, output: "late" },
    ]);
  });
});

describe("an event that two wirings deliver counts once, for the host that sent it", () => {
  test.each([[["copilot", "claude-code"]], [["claude-code", "copilot"]], [["claude-code"]]])(
    "Copilot through %s",
    (hooks) => {
      const repo = createRepo();
      for (const hook of hooks) {
        const name = hook === "copilot" ? "postToolUse.shell-fail" : "claude-format.shell-fail";
        deliver(hook, [
          recorded(`copilot/${name}`, { cwd: repo.root }),
          hook === "copilot" ? "postToolUse" : undefined,
        ]);
      }
      expect(journals(repo)).toHaveLength(1);
      expect(eventsOf(repo, "copilot", "command")).toMatchObject([{ status: "error", exitCode: 3 }]);
    },
  );

  test("Cursor through Claude Code's hook", () => {
    const repo = createRepo();
    const sent = DIALECTS.cursor({ id: "one", cwd: repo.root, transcript: "" }).ran("make", 2, "broken");
    for (const hook of ["claude-code", "cursor"]) deliver(hook, sent);
    expect(journals(repo)).toHaveLength(1);
    expect(eventsOf(repo, "cursor", "command")).toMatchObject([{ status: "error" }]);
  });

  test("the plugin beside a project's own hooks, while a command that really ran twice counts twice", () => {
    const repo = createRepo();
    const says = DIALECTS["claude-code"]({ id: "one", cwd: repo.root, transcript: "" });
    for (const sent of [says.ran("ls", 0, ""), says.ran("ls", 0, "")]) {
      deliver("claude-code", sent);
      vi.stubEnv("CARRYOVER_WIRING", "plugin");
      deliver("claude-code", sent);
      vi.unstubAllEnvs();
    }
    expect(eventsOf(repo, "claude-code", "command")).toHaveLength(2);
  });
});

const claude = (hook_event_name: string, fields: object) =>
  parse("claude-code", { session_id: "one", cwd: "/shop", hook_event_name, ...fields });

test("the user's words on refusing a call are feedback, and the edit did not happen", () => {
  const tool_response =
    "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nLeave auth alone";
  const tool_calls = [{ tool_name: "Edit", tool_input: { file_path: "/shop/auth.ts" }, tool_response }];
  expect(claude("PostToolBatch", { tool_calls })?.events).toMatchObject([
    { kind: "feedback", text: "Leave auth alone", paths: ["/shop/auth.ts"] },
  ]);
});

test("a to-do tool gives the plan", () => {
  const created = {
    tool_name: "TaskCreate",
    tool_input: { subject: "Add tests" },
    tool_response: { task: { id: "1" } },
  };
  expect(claude("PostToolUse", created)?.events).toMatchObject([
    { partial: true, steps: [{ id: "1", text: "Add tests" }] },
  ]);
  const plan = {
    tool_name: "update_plan",
    tool_input: { plan: [{ step: "Add tests", status: "in_progress" }] },
    tool_response: "Plan updated",
  };
  const call = parse("codex", { session_id: "one", hook_event_name: "PostToolUse", ...plan });
  expect(call?.events).toMatchObject([{ kind: "plan", steps: [{ text: "Add tests", status: "active" }] }]);
});

test("a turn that was sent back is not sent back again", () => {
  expect(claude("Stop", { stop_hook_active: true })?.moment).toEqual({ kind: "turn-end", maySendBack: false });
});

test("a file that Codex reads through the shell is touched", () => {
  const fields = {
    transcript_path: join(FIXTURES, "codex/rollout.jsonl"),
    tool_use_id: "exec-024fee87-c705-40a4-9112-5374ae2e4b05",
  };
  const { moment } = parse("codex", recorded("codex/PostToolUse.bash-exit-1", fields)) ?? {};
  expect(moment).toEqual({ kind: "touch", paths: [expect.stringMatching(/shop.src.cart\.mjs$/)] });
});

test("a Copilot subagent's command belongs to its parent's session", () => {
  const payload = recorded("copilot/postToolUse.in-subagent");
  expect(parse("copilot", payload, "postToolUse")).toMatchObject({
    sessionId: payload.parentAgentId,
    agent: payload.agentId,
  });
});

test("VS Code reports no exit code, so its commands are not passes, and it is answered in its own shape", () => {
  const payload = {
    ...{ sessionId: "one", hookEventName: "PostToolUse", timestamp: "2026-03-04T10:00:00Z", cwd: scratchFolder() },
    ...{ tool_name: "run_in_terminal", tool_input: { command: "make" }, tool_response: "done" },
  };
  expect(parse("claude-code", payload)).toMatchObject({ host: "copilot", events: [{ status: "unknown" }] });
  expect(ADAPTERS.copilot?.render({ context: "note" }, payload, "postToolUse")).toMatchObject({
    hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: "note" },
  });
});

test.each([
  [{ event: "finish" }, /"event": one of start/],
  [{ event: "command" }, /"command": a string/],
  [{ event: "command", command: "make", exitCode: "2" }, /"exitCode": a number/],
  [{ event: "edit", paths: [] }, /"paths"/],
])("a generic event that is incomplete is named: %j", (fields, message) => {
  expect(() => parse("generic", { session: "one", ...fields })).toThrow(message);
});

test("Copilot's words before a tool are not taken for its closing ones while the transcript lags", () => {
  const repo = createRepo();
  repo.write({
    "events.jsonl": JSON.stringify({
      type: "assistant.message",
      data: { content: "Tests pass, I expect.", toolRequests: [{}] },
    }),
  });
  const stop = { sessionId: "one", cwd: repo.root, transcriptPath: repo.path("events.jsonl") };
  expect(parse("copilot", stop, "agentStop")?.events).toMatchObject([{ kind: "turn-end", text: undefined }]);
});

test("a start and an end around every prompt are one session with one brief, until a resume drops that", () => {
  const repo = createRepo({ ".carryover/memory/cents.md": "---\nkind: fact\n---\nPrices are in cents\n" });
  const send = (event: string, fields: object = {}) =>
    deliver("copilot", [{ sessionId: "one", cwd: repo.root, timestamp: ++timestamp, ...fields }, event]);
  let timestamp = 0;
  const briefs = ["new", "new", "new", "resume"].map((source) => {
    const reply = send("sessionStart", { source });
    send("userPromptSubmitted", { prompt: "Look around" });
    send("sessionEnd");
    return JSON.stringify(reply ?? "").includes("Prices are in cents");
  });
  expect(briefs).toEqual([true, false, false, true]);
  expect(journals(repo)).toHaveLength(1);
});

test.each(["clear", "compact"])("the brief returns after %s", (source) => {
  const repo = createRepo({ ".carryover/memory/cents.md": "---\nkind: fact\n---\nPrices are in cents\n" });
  for (const next of ["startup", source]) {
    const start = { session_id: "one", cwd: repo.root, hook_event_name: "SessionStart", source: next };
    expect(JSON.stringify(deliver("claude-code", [start]))).toContain("Prices are in cents");
  }
});

test("Cursor's stop that overtakes its turn's words does not take the previous turn's", () => {
  const repo = createRepo();
  const turn = DIALECTS.cursor({ id: "one", cwd: repo.root, transcript: "" }).stop("All tests pass.");
  for (const sent of [...turn, ...turn.slice(1)]) deliver("cursor", sent);
  expect(eventsOf(repo, "cursor", "turn-end").map((event) => "text" in event)).toEqual([true, false]);
});
