import { CarryoverError, oneOf } from "../../project/errors.ts";
import type { ModelOptions } from "../operations.ts";
import type { LearningSettings } from "../settings.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { anthropic, openAiCompatible } from "./http.ts";
import type { Endpoint, Provider } from "./provider.ts";

const PROVIDERS = { claude, codex, anthropic, "openai-compatible": openAiCompatible };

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

/** The model that the options or else the settings name; undefined when neither names one. */
export function chooseModel(options: ModelOptions, settings: LearningSettings): ModelChoice | undefined {
  const label = options.model ?? settings.model;
  if (label === undefined && options.baseUrl) throw new CarryoverError("USAGE", "--base-url needs --model too.");
  if (label === undefined || label === "none") return undefined;
  const [kind, name] = splitLabel(label);
  const provider = PROVIDERS[oneOf("provider", kind, Object.keys(PROVIDERS) as (keyof typeof PROVIDERS)[])];
  // A saved address and key belong to the saved provider, and the key to that address.
  const saved = splitLabel(settings.model ?? label)[0] === kind ? settings : undefined;
  const baseUrl = options.baseUrl ?? saved?.baseUrl;
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new CarryoverError("USAGE", `"${baseUrl}" is not an address. Write it like http://localhost:11434/v1.`);
  }
  const endpoint = { name, baseUrl, apiKeyEnv: baseUrl === saved?.baseUrl ? saved?.apiKeyEnv : undefined };
  provider.validate?.(endpoint);
  return { label: name ? `${kind}:${name}` : kind, provider, endpoint };
}
