import { hostTitle } from "../../hosts/names.ts";
import type { Session } from "../../journal/event.ts";
import { CarryoverError, oneOf } from "../../project/errors.ts";
import type { ModelOptions } from "../operations.ts";
import { type LearningSettings, readSettings } from "../settings.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { anthropic, openAiCompatible } from "./http.ts";
import { opencode } from "./opencode.ts";
import type { Endpoint, Provider } from "./provider.ts";

const PROVIDERS = { claude, codex, copilot, gemini, opencode, anthropic, "openai-compatible": openAiCompatible };
type ProviderName = keyof typeof PROVIDERS;

/** The label under which each session is read by a small model of the host that it ran on. */
export const AUTO = "auto";

const PROVIDER_OF_HOST = new Map<string, ProviderName>([
  ["claude-code", "claude"],
  ["codex", "codex"],
  ["copilot", "copilot"],
  ["gemini", "gemini"],
  ["opencode", "opencode"],
]);

export interface ModelChoice {
  /** `PROVIDER:NAME`, as a skill records its author. */
  label: string;
  provider: Provider;
  endpoint: Endpoint;
}

function splitLabel(label: string): [provider: string, name: string] {
  // A model's own name may hold colons, as Ollama's do.
  const [provider = "", ...name] = label.split(":");
  return [provider.trim().toLowerCase(), name.join(":").trim()];
}

/** The provider that the saved address and key are for. `auto` has use for neither, so they wait for a `--model`. */
export function providerOfAddress({ model = AUTO }: LearningSettings): string | undefined {
  const [provider] = splitLabel(model);
  return provider === AUTO ? undefined : provider;
}

/** The model that the options or else the settings name; undefined when neither names one. */
export function chooseModel(options: ModelOptions, settings: LearningSettings): ModelChoice | typeof AUTO | undefined {
  const label = options.model ?? settings.model;
  if (label === undefined && options.baseUrl) throw new CarryoverError("USAGE", "--base-url needs --model too.");
  if (label === undefined || label === "none") return undefined;
  const [given, name] = splitLabel(label);
  const kind = oneOf("provider", given, [AUTO, ...(Object.keys(PROVIDERS) as ProviderName[])]);
  if (kind === AUTO) {
    if (name || options.baseUrl) throw new CarryoverError("USAGE", "--model auto takes no model's name or address.");
    return AUTO;
  }
  // A saved address and key belong to the saved provider, and the key to the saved address, if there is one.
  const owner = providerOfAddress(settings);
  const saved = (owner ?? kind) === kind ? settings : undefined;
  const baseUrl = options.baseUrl ?? saved?.baseUrl;
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new CarryoverError("USAGE", `"${baseUrl}" is not an address. Write it like http://localhost:11434/v1.`);
  }
  const keyFits = baseUrl === saved?.baseUrl || (!owner && !saved?.baseUrl);
  const endpoint = { name, baseUrl, apiKeyEnv: keyFits ? saved?.apiKeyEnv : undefined };
  PROVIDERS[kind].validate?.(endpoint);
  return { label: name ? `${kind}:${name}` : kind, provider: PROVIDERS[kind], endpoint };
}

/** How to reach an OpenAI-compatible server that is named apart from `--model`, under the same rule for keys. */
export function serverEndpoint(name: string, baseUrl: string): Endpoint {
  return (chooseModel({ model: `openai-compatible:${name}`, baseUrl }, readSettings()) as ModelChoice).endpoint;
}

/** What `auto` reads a session with, or why it cannot. It never falls back to another host's model. */
export function modelOfHost({ host, root }: Pick<Session, "host" | "root">): ModelChoice | { problem: string } {
  const label = PROVIDER_OF_HOST.get(host);
  if (!label) return { problem: `"auto" has no model for sessions of ${hostTitle(host)}. Name one with --model.` };
  const choice = { label, provider: PROVIDERS[label], endpoint: { name: "", sessionRoot: root } };
  const problem = choice.provider.missing(choice.endpoint);
  return problem ? { problem } : choice;
}

/** The models that `auto` can use in this folder. */
export function modelsOfInstalledHosts(root: string): ModelChoice[] {
  return [...PROVIDER_OF_HOST.keys()].map((host) => modelOfHost({ host, root })).filter((found) => "label" in found);
}
