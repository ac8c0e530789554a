import { asNumber, asObject, type JsonObject, parseObject } from "../project/json.ts";
import type { HostName } from "./names.ts";

export interface Usage {
  /** The agent's replies, and the part of its input that was memory. */
  turns?: number;
  memoryTokens?: number;
  /** Cached tokens included. */
  inputTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

/** How to have a host do one task unattended. */
export interface HeadlessHost {
  /** A shell command. The prompt is on standard input, and `$MODEL` is the model or empty. */
  command: string;
  /** The same, where the host must also be told to trust the hooks of its scratch workspace. */
  withHooks?: string;
  /** Variables to pass on. A scratch home holds no login, so the key must come this way. */
  variables: string[];
  usage?(stdout: string): Usage;
}

function lastWithUsage(stdout: string): JsonObject {
  return asObject(
    stdout
      .split("\n")
      .map(parseObject)
      .findLast((line) => line?.usage),
  );
}

function totalOf(usage: unknown, ...keys: string[]): number | undefined {
  const counts = keys.flatMap((key) => asNumber(asObject(usage)[key]) ?? []);
  return counts.length > 0 ? counts.reduce((total, value) => total + value) : undefined;
}

const MODEL = `\${MODEL:+--model "$MODEL"}`;
const CODEX = `codex exec --json --sandbox workspace-write --add-dir "$HOME" ${MODEL}`;
const TRUST_IN_CODEX = `mkdir -p ~/.codex && printf '[projects."%s"]\\ntrust_level = "trusted"\\n' "$PWD" >> ~/.codex/config.toml`;
const COPILOT = `copilot -p "$(cat)" --allow-all-tools ${MODEL}`;

export const HEADLESS_HOSTS: Record<Exclude<HostName, "generic">, HeadlessHost> = {
  "claude-code": {
    command: `claude -p --output-format json --permission-mode acceptEdits --allowedTools Bash ${MODEL}`,
    variables: ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "CLAUDE_CODE_OAUTH_TOKEN"],
    usage(stdout) {
      const { usage, total_cost_usd, num_turns } = lastWithUsage(stdout);
      return {
        turns: asNumber(num_turns),
        inputTokens: totalOf(usage, "input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"),
        outputTokens: totalOf(usage, "output_tokens"),
        costUsd: asNumber(total_cost_usd),
      };
    },
  },
  codex: {
    command: `${CODEX} -`,
    withHooks: `${TRUST_IN_CODEX} && ${CODEX} --dangerously-bypass-hook-trust -`,
    variables: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    usage(stdout) {
      const { usage } = lastWithUsage(stdout);
      return { inputTokens: totalOf(usage, "input_tokens"), outputTokens: totalOf(usage, "output_tokens") };
    },
  },
  copilot: {
    command: COPILOT,
    withHooks: `COPILOT_ALLOW_ALL=true ${COPILOT}`,
    variables: ["COPILOT_GITHUB_TOKEN", "COPILOT_PROVIDER_BASE_URL", "COPILOT_PROVIDER_API_KEY"],
  },
  gemini: {
    command: `GEMINI_CLI_TRUST_WORKSPACE=true gemini -p "$(cat)" --approval-mode yolo ${MODEL}`,
    variables: ["GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"],
  },
  opencode: {
    command: `opencode run --auto ${MODEL} "$(cat)"`,
    variables: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY"],
  },
  cursor: {
    command: `cursor-agent -p --force ${MODEL} "$(cat)"`,
    variables: ["CURSOR_API_KEY"],
  },
};
