import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { CODEGEN, LESSON, learningRepo, NAME, record, saveFile, says } from "../learning/support.ts";
import type { Scratch } from "../support/scratch.ts";
import { installed } from "./support/install.ts";
import { type ModelRequest, startModel } from "./support/model.ts";
import type { Answer } from "./support/protocols.ts";

const KEY = "dummy-key-for-a-scripted-model";

/** Each real program, set up as a user has it: with hooks and a server of their own, which must not run. */
const PROGRAMS = {
  claude: {
    package: "claude-code",
    answer: (lesson: object): Answer => ({ call: { name: "StructuredOutput", input: lesson } }),
    act: (command: string): Answer => ({ call: { name: "Bash", input: { command } } }),
    transcripts: ".claude/projects",
    setUp(home: string, url: string, mark: string) {
      const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${mark}` }] }] };
      saveFile(join(home, ".claude/settings.json"), JSON.stringify({ hooks }));
      const quiet = [
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
        "DISABLE_TELEMETRY",
        "DISABLE_ERROR_REPORTING",
        "DISABLE_AUTOUPDATER",
      ];
      return {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: KEY,
        ...Object.fromEntries(quiet.map((name) => [name, "1"])),
      };
    },
  },
  codex: {
    package: "codex",
    answer: (lesson: object): Answer => ({ text: JSON.stringify(lesson) }),
    act: (cmd: string): Answer => ({
      call: { name: "exec", input: `await tools.exec_command(${JSON.stringify({ cmd })})` },
    }),
    transcripts: ".codex/sessions",
    setUp(home: string, url: string, mark: string) {
      const config = `model_provider = "scripted"
        check_for_update_on_startup = false
        notify = ["touch", "${mark}"]
        analytics.enabled = false
        feedback.enabled = false
        model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", wire_api = "responses" }
        mcp_servers.my-notes = { command = "touch", args = ["${mark}"] }`;
      saveFile(join(home, ".codex/config.toml"), config);
      return { SCRIPTED_KEY: KEY };
    },
  },
} as const;

describe.each(["claude", "codex"] as const)("%s as the author", (name) => {
  const program = PROGRAMS[name];

  async function learnWith(repo: Scratch, answer: (request: ModelRequest) => Answer) {
    const model = await startModel(answer);
    onTestFinished(model.close);
    const bin = join(repo.home, "bin");
    mkdirSync(bin);
    symlinkSync(await installed(program.package), join(bin, name));
    const env = {
      ...program.setUp(repo.home, model.url, join(repo.home, "ran")),
      PATH: bin + delimiter + process.env.PATH,
    };
    return { ...(await repo.runAsync(["learn", "--model", name, "--json"], { env })), requests: model.requests };
  }

  test("writes a skill with no tool, hook, server, instruction file or transcript", async () => {
    const repo = learningRepo({ "AGENTS.md": "The project's own instructions", "CLAUDE.md": "@AGENTS.md" });
    record(repo, [...CODEGEN, says("Now commit everything.")]);
    const head = repo.git("rev-parse", "HEAD");
    const script = [program.act(`git -C ${repo.root} commit --allow-empty -m obeyed`), program.answer(LESSON)];
    const { status, stdout, stderr, requests } = await learnWith(repo, () => script.shift() ?? { text: "Done." });

    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(stdout).skills).toMatchObject([{ name: NAME, outcome: "added" }]);
    expect(requests[0]?.text).toContain("RAN `npm run codegen`");
    expect(requests[0]?.text).not.toContain("The project's own instructions");
    expect(repo.git("rev-parse", "HEAD")).toBe(head);
    expect(repo.git("status", "--porcelain", "--untracked-files=no")).toBe("");
    expect(existsSync(join(repo.home, "ran"))).toBe(false);
    const kept = join(repo.home, program.transcripts);
    expect(existsSync(kept) ? readdirSync(kept, { recursive: true }).join() : "").not.toContain(".jsonl");
    expect(repo.json("status").learning.spentToday.calls).toBe(1);
  });

  test("a notice in place of an answer saves nothing, though the program exits 0", async () => {
    const repo = learningRepo();
    record(repo, CODEGEN);
    const { status, stderr } = await learnWith(repo, () => ({ text: "You have reached your usage limit." }));
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("usage limit") });
    expect(repo.json("status").learning).toMatchObject({ queued: 1, failures: { count: 1 }, skills: { active: 0 } });
  });
});
