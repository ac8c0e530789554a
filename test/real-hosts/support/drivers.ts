import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { trustInCodex } from "./codex-trust.ts";
import { installed } from "./install.ts";
import type { ModelRequest } from "./model.ts";
import type { ToolCall } from "./protocols.ts";

const KEY = "dummy-key-for-a-scripted-model";

export interface Launch {
  url: string;
  home: string;
  /** The repository's main checkout, which the user has trusted. */
  root: string;
  prompt: string;
  /** Go on with the last session. */
  resume: boolean;
}

/** How to start one real host, and how its tools are spelled. */
export interface Driver {
  /** Carryover's name for it. */
  host: string;
  launch(launch: Launch): Promise<{ command: string[]; env: Record<string, string> }>;
  /** Whether it asks for a title or a summary, which takes no step of the script. */
  isAside(request: ModelRequest): boolean;
  shell(command: string): ToolCall;
  write(file: string, content: string): ToolCall;
  mcp(tool: string, input: object): ToolCall;
  /** The calls that hand a task to a subagent and wait for it. */
  delegate(task: string): ToolCall[];
}

function save(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

const offersNoTools = ({ body }: ModelRequest): boolean =>
  body.tool_choice === "none" || !body.tools?.some((tool: any) => tool.function ?? tool.functionDeclarations?.length);

const claudeCode: Driver = {
  host: "claude-code",
  launch: async ({ url, prompt, resume }) => ({
    command: [
      ...[await installed("claude-code"), "-p", prompt, ...(resume ? ["--continue"] : [])],
      ...["--permission-mode", "acceptEdits", "--allowedTools", "Bash", "mcp__carryover"],
    ],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  }),
  isAside: ({ body }) =>
    JSON.stringify(body.messages.findLast(({ role }: any) => role === "user")).includes("create a detailed summary"),
  shell: (command) => ({ name: "Bash", input: { command } }),
  write: (file_path, content) => ({ name: "Write", input: { file_path, content } }),
  mcp: (tool, input) => ({ name: `mcp__carryover__${tool}`, input }),
  delegate: (prompt) => [
    {
      name: "Agent",
      input: { description: "Help", prompt, subagent_type: "general-purpose", run_in_background: false },
    },
  ],
};

/** With its default model, Codex runs every tool from a script. */
const inScript = (tool: string, input: unknown): ToolCall => ({
  name: "exec",
  input: `text(await tools.${tool}(${JSON.stringify(input)}))`,
});

const codex: Driver = {
  host: "codex",
  async launch({ url, home, root, prompt, resume }) {
    const settings = {
      model_provider: '"scripted"',
      "model_providers.scripted": `{name="scripted",base_url="${url}/v1",env_key="SCRIPTED_KEY",wire_api="responses",stream_max_retries=0}`,
      check_for_update_on_startup: "false",
      // Or its sandbox would make mount points in the machine's own /tmp.
      "sandbox_workspace_write.exclude_slash_tmp": "true",
      "analytics.enabled": "false",
      "feedback.enabled": "false",
    };
    await trustInCodex(home, root);
    return {
      command: [
        ...[process.execPath, await installed("codex"), "exec", "--sandbox", "workspace-write"],
        ...Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${value}`]),
        ...(resume ? ["resume", "--last"] : []),
        prompt,
      ],
      env: { SCRIPTED_KEY: KEY },
    };
  },
  isAside: ({ body }) => JSON.stringify(body.input.at(-1)).includes("CONTEXT CHECKPOINT COMPACTION"),
  shell: (cmd) => inScript("exec_command", { cmd, login: false }),
  write: (file, content) =>
    inScript(
      "apply_patch",
      `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, "+")}\n*** End Patch`,
    ),
  mcp: (tool, input) => inScript(`mcp__carryover__${tool}`, input),
  delegate: (message) => [
    { name: "spawn_agent", namespace: "collaboration", input: { task_name: "help", message, fork_turns: "none" } },
    { name: "wait_agent", namespace: "collaboration", input: { timeout_ms: 120_000 } },
  ],
};

const copilot: Driver = {
  host: "copilot",
  launch: async ({ url, prompt, resume }) => ({
    command: [await installed("copilot"), "-p", prompt, "--allow-all-tools", ...(resume ? ["--continue"] : [])],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_ALLOW_ALL: "true",
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "scripted",
    },
  }),
  isAside: offersNoTools,
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  write: (path, file_text) => ({ name: "create", input: { path, file_text } }),
  mcp: (tool, input) => ({ name: `carryover-${tool}`, input }),
  delegate: (prompt) => [
    { name: "task", input: { name: "help", description: "Help", prompt, agent_type: "task", mode: "sync" } },
  ],
};

const gemini: Driver = {
  host: "gemini",
  async launch({ url, home, prompt, resume }) {
    const settings = {
      security: { auth: { selectedType: "gemini-api-key" } },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    };
    save(join(home, ".gemini/settings.json"), JSON.stringify(settings));
    return {
      command: [
        ...[await installed("node22"), await installed("gemini"), "-p", prompt, "-m", "gemini-2.5-pro"],
        ...["--approval-mode", "yolo", ...(resume ? ["--resume", "latest"] : [])],
      ],
      env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
    };
  },
  isAside: offersNoTools,
  shell: (command) => ({ name: "run_shell_command", input: { command, description: "Run" } }),
  write: (file_path, content) => ({ name: "write_file", input: { file_path, content } }),
  mcp: (tool, input) => ({ name: `mcp_carryover_${tool}`, input }),
  delegate: (prompt) => [{ name: "invoke_agent", input: { agent_name: "generalist", prompt } }],
};

function openCodeEnv(url: string): Record<string, string> {
  const model = { tool_call: true, limit: { context: 128_000, output: 4096 } };
  const local = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: KEY },
    models: { scripted: model },
  };
  return {
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    npm_config_offline: "true",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "local/scripted",
      share: "disabled",
      enabled_providers: ["local"],
      provider: { local },
    }),
  };
}

const opencode: Driver = {
  host: "opencode",
  launch: async ({ url, prompt, resume }) => ({
    command: [await installed("opencode"), "run", prompt, "--auto", ...(resume ? ["--continue"] : [])],
    env: openCodeEnv(url),
  }),
  isAside: offersNoTools,
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  write: (filePath, content) => ({ name: "write", input: { filePath, content } }),
  mcp: (tool, input) => ({ name: `carryover_${tool}`, input }),
  delegate: (prompt) => [{ name: "task", input: { description: "Help", prompt, subagent_type: "general" } }],
};

const opencode2: Driver = {
  host: "opencode",
  launch: async ({ url, prompt, resume }) => ({
    command: [await installed("opencode2"), "run", "--standalone", "--auto", ...(resume ? ["--continue"] : []), prompt],
    env: openCodeEnv(url),
  }),
  // Its request for a summary offers tools, and gives a template to fill.
  isAside: (request) => offersNoTools(request) || JSON.stringify(request.body.messages.at(-1)).includes("<template>"),
  shell: (command) => ({ name: "shell", input: { command } }),
  write: (path, content) => ({ name: "write", input: { path, content } }),
  mcp: (tool, input) => ({
    name: "execute",
    input: { code: `return await tools.carryover.${tool}(${JSON.stringify(input)})` },
  }),
  delegate: (prompt) => [{ name: "subagent", input: { description: "Help", prompt, agent: "general" } }],
};

export const DRIVERS = { "claude-code": claudeCode, codex, copilot, gemini, opencode, opencode2 };

export type RealHost = keyof typeof DRIVERS;

export const REAL_HOSTS = Object.keys(DRIVERS) as RealHost[];
