import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Database } from "../../src/project/sqlite.ts";
import { learn, MISSING_SCRIPT } from "../failures/session.ts";
import { eventsOf } from "../support/journals.ts";
import { countNodeStarts, hookLineOf, launcherOf, runLine, startServer } from "../support/relay.ts";
import { createRepo, SLOW_CLOCK } from "../support/scratch.ts";

const SILENT = { status: 0, stdout: "", stderr: "" };

async function host() {
  const repo = createRepo({}, { name: "my shop" });
  repo.cli("init", "--host", "claude-code", "--no-import");
  const launcher = launcherOf(repo);
  const editLauncher = (from: RegExp, to: string) =>
    writeFileSync(launcher, readFileSync(launcher, "utf8").replace(from, to));
  const serve = async () => {
    const server = await startServer(repo, ["--require", SLOW_CLOCK]);
    onTestFinished(server.kill);
    return server;
  };
  const send = (name: string, fields: object, { line = hookLineOf(repo), ...options }: any = {}) => {
    const payload = { session_id: "one", cwd: repo.root, hook_event_name: name, ...fields };
    return runLine(repo, line, JSON.stringify(payload), options);
  };
  const bash = (command: string) => ({ tool_name: "Bash", tool_input: { command }, tool_use_id: command });
  return {
    repo,
    launcher,
    editLauncher,
    serve,
    server: await serve(),
    send,
    before: (command: string, options?: object) => send("PreToolUse", bash(command), options),
    ran: (command: string, stdout = "", options?: object) =>
      send("PostToolUse", { ...bash(command), tool_response: { stdout } }, options),
    nodeStarts: countNodeStarts(repo, ["--require", SLOW_CLOCK]),
    commands: () => eventsOf(repo, "claude-code", "command").map(({ command }: any) => command),
  };
}

describe.skipIf(process.platform === "win32")("with the host's MCP server running", () => {
  test("tool hooks are answered and journalled without Node, from either shell and either form of line", async () => {
    const { repo, launcher, before, ran, nodeStarts } = await host();
    learn(repo, "npm test", MISSING_SCRIPT, "node --test");
    const denial = JSON.parse((await before("npm test")).stdout).hookSpecificOutput;
    expect(denial.permissionDecisionReason).toContain("`node --test` works");
    const output = 'café 100%s \\n "$HOME" `id`\n'.repeat(10_000);
    const firstReleaseLine = `'${launcher}' hook claude-code 2>/dev/null || true`;
    for (const [n, options] of [{}, { shell: "bash" }, { line: firstReleaseLine }].entries()) {
      expect(await ran(`make ${n}`, output, options)).toEqual(SILENT);
    }
    const events = eventsOf(repo, "claude-code", "command");
    expect(events.map(({ output: kept }: any) => kept.slice(0, 200))).toEqual(Array(3).fill(output.slice(0, 200)));
    expect(nodeStarts()).toBe(0);
  });

  test("Node answers a session start, and everything once another installation has taken over", async () => {
    const { repo, send, ran, editLauncher, nodeStarts, commands } = await host();
    repo.cli("remember", "Retries use jitter");
    expect((await send("SessionStart", { source: "startup" })).stdout).toContain("jitter");
    expect(eventsOf(repo, "claude-code", "start")).toHaveLength(1);
    await ran("off", "", { env: { CARRYOVER_DISABLE: "1" } });
    editLauncher(/dist\/carryover/, "dist/./carryover");
    await ran("make");
    expect([nodeStarts(), commands()]).toEqual([3, ["make"]]);
  });

  test("a server that is killed while a hook waits loses nothing, and the next server takes over", async () => {
    const { server, serve, ran, nodeStarts, commands } = await host();
    server.signal("SIGSTOP");
    // One waits for its reply. The other is too long for the pipe, and waits to write.
    const waiting = [ran("short"), ran("long", "x".repeat(200_000), { shell: "bash" })];
    await vi.waitUntil(() => existsSync(join(server.folder, "1.lock")), 60_000);
    await server.kill();
    expect([...(await Promise.all(waiting)), await ran("alone")]).toEqual([SILENT, SILENT, SILENT]);
    const next = await serve();
    await ran("served");
    expect([nodeStarts(), commands().sort()]).toEqual([3, ["alone", "long", "served", "short"]]);
    await next.close();
    expect(readdirSync(dirname(next.folder))).toEqual([]);
  });

  test("a server that is killed after it has journalled a call does not have it journalled again", async () => {
    const { repo, server, send, ran, nodeStarts, commands } = await host();
    await send("PreToolUse", { tool_name: "Bash", tool_input: { command: "make" } });
    await ran("make");
    // While the index is locked, the server journals a prompt and then waits.
    const index = new Database(repo.path(".git/carryover/index.db"));
    index.exec("begin immediate");
    const waiting = send("UserPromptSubmit", { prompt: "Go on." });
    await vi.waitUntil(() => eventsOf(repo, "claude-code", "prompt").length > 0, { timeout: 60_000, interval: 5 });
    await server.kill();
    index.exec("rollback");
    await waiting;
    expect([nodeStarts(), commands(), eventsOf(repo, "claude-code", "prompt").length]).toEqual([1, ["make"], 1]);
    await send("UserPromptSubmit", { prompt: "Go on." });
    expect(eventsOf(repo, "claude-code", "prompt")).toHaveLength(2);
  });

  test("more hooks at once than there are slots are each journalled once, and the slots are freed", async () => {
    const { server, ran, commands } = await host();
    const names = Array.from({ length: 12 }, (_, n) => `make ${n}`);
    await Promise.all(names.map((name) => ran(name)));
    expect(commands().sort()).toEqual(names.sort());
    await vi.waitUntil(() => readdirSync(server.folder).every((name) => !name.endsWith(".lock")), 60_000);
  });

  test("what a killed hook left in the pipes does not reach the next one", async () => {
    const { server, ran, nodeStarts, commands } = await host();
    appendFileSync(join(server.folder, "0.in"), '\0pid=1\0payload={"session_id":');
    appendFileSync(join(server.folder, "0.out"), '1 {"decision":"block"}\n1 done\n');
    expect(await ran("make")).toEqual(SILENT);
    expect([nodeStarts(), commands()]).toEqual([0, ["make"]]);
  });

  test("the team's line beside the personal one counts an event once", async () => {
    const { repo, ran, nodeStarts, commands } = await host();
    await ran("make");
    await ran("make", "", { env: { CARRYOVER_WIRING: "team" } });
    expect([nodeStarts(), commands(), repo.json("status").troubles]).toEqual([0, ["make"], []]);
  });
});
