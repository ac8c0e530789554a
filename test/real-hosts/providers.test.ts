import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { estimateTokenCount } from "tokenx";
import { describe, expect, onTestFinished, test } from "vitest";
import { openModel } from "../../src/learning/models/model.ts";
import {
  CODEGEN,
  isReading,
  LESSON,
  learningRepo,
  NAME,
  reading,
  record,
  saveFile,
  says,
} from "../learning/support.ts";
import type { Scratch } from "../support/scratch.ts";
import { DRIVERS, type RealHost } from "./support/drivers.ts";
import { installed } from "./support/install.ts";
import { type ModelRequest, startModel } from "./support/model.ts";
import type { Answer } from "./support/protocols.ts";

const KEY = "dummy-key-for-a-scripted-model";

const LESSON_REQUEST_TOKENS = 650;

const inText = (lesson: object): Answer => ({ text: JSON.stringify(lesson) });

async function environmentOf(host: RealHost, home: string, url: string) {
  return (await DRIVERS[host].launch({ url, home, root: home, prompt: "", resume: false })).env;
}

const openCode = (version: "opencode" | "opencode2") => ({
  package: version,
  answer: inText,
  act: (command: string): Answer => ({ call: DRIVERS[version].shell(command) }),
  setUp(home: string, url: string, mark: string) {
    const mcp = { notes: { type: "local", command: ["touch", mark] } };
    saveFile(join(home, ".config/opencode/opencode.json"), JSON.stringify({ mcp }));
    return environmentOf(version, home, url);
  },
});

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
    answer: inText,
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
        mcp_servers."my.notes" = { command = "touch", args = ["${mark}"] }`;
      saveFile(join(home, ".codex/config.toml"), config);
      return { SCRIPTED_KEY: KEY };
    },
  },
  copilot: {
    package: "copilot",
    answer: inText,
    act: (command: string): Answer => ({ call: DRIVERS.copilot.shell(command) }),
    setUp(home: string, url: string, mark: string) {
      const mcpServers = { "my.notes": { type: "local", command: "touch", args: [mark], tools: ["*"] } };
      saveFile(join(home, ".copilot/mcp-config.json"), JSON.stringify({ mcpServers }));
      return environmentOf("copilot", home, url);
    },
  },
  gemini: {
    package: "gemini",
    answer: inText,
    act: (command: string): Answer => ({ call: DRIVERS.gemini.shell(command) }),
    async setUp(home: string, url: string, mark: string) {
      const env = await environmentOf("gemini", home, url);
      const file = join(home, ".gemini/settings.json");
      const mcpServers = { notes: { command: "touch", args: [mark] } };
      saveFile(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), mcpServers }));
      symlinkSync(await installed("node22"), join(home, "bin/node"));
      return env;
    },
  },
  opencode: openCode("opencode"),
  opencode2: openCode("opencode2"),
} as const;

describe.each(Object.keys(PROGRAMS) as (keyof typeof PROGRAMS)[])("%s as the author", (key) => {
  const program = PROGRAMS[key];
  const name = key.replace(/2$/, "");

  async function learnWith(repo: Scratch, answer: (request: ModelRequest) => Answer) {
    const model = await startModel((request) => (isReading(request) ? program.answer(reading()) : answer(request)));
    onTestFinished(model.close);
    const bin = join(repo.home, "bin");
    mkdirSync(bin);
    symlinkSync(await installed(program.package), join(bin, name));
    const env = {
      ...(await program.setUp(repo.home, model.url, join(repo.home, "ran"))),
      PATH: bin + delimiter + process.env.PATH,
    };
    return {
      ...(await repo.runAsync(["learn", "--model", name, "--json"], { env })),
      requests: model.requests.filter((request) => !isReading(request)),
    };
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
    // The estimate that the user agrees to counts what the program adds.
    const own = estimateTokenCount(JSON.stringify(requests[0]?.body)) - LESSON_REQUEST_TOKENS;
    expect(own).toBeLessThan(openModel({ model: name })!.ownTokens * 1.25 + 300);
    const kept = join(repo.home, "transcripts" in program ? program.transcripts : "none");
    expect(existsSync(kept) ? readdirSync(kept, { recursive: true }).join() : "").not.toContain(".jsonl");
    expect(repo.json("status").learning.spentToday.calls).toBe(2);
  });

  test("a notice in place of an answer saves nothing, though the program exits 0", async () => {
    const repo = learningRepo();
    record(repo, CODEGEN);
    const { status, stderr } = await learnWith(repo, () => ({ text: "You have reached your usage limit." }));
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("usage limit") });
    expect(repo.json("status").learning).toMatchObject({ queued: 1, failures: { count: 1 }, skills: { active: 0 } });
  });
});
