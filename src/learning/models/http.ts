import type { LanguageModel } from "ai";
import { CarryoverError, messageOf } from "../../project/errors.ts";
import type { JsonObject } from "../../project/json.ts";
import { settingsFile } from "../settings.ts";
import { fetchModel } from "./fetch.ts";
import { type Endpoint, PassingFault, type Provider, type ProviderReply, type ProviderRequest } from "./provider.ts";

/** What to do about a call that failed with this status, or with none. */
function remedyFor(status: number | undefined, keyName: string | undefined): string | undefined {
  if (status === undefined) return "Check that the server is running at that address.";
  if (status === 401 || status === 403) {
    return keyName
      ? `Check the key in ${keyName}.`
      : `No key was sent. In ${settingsFile()}, set "baseUrl" to this address and "apiKeyEnv" to the key's variable.`;
  }
  // A web page in place of the API answers 200.
  if (status === 404 || status === 200) return "Check the model's name and the address, which usually ends in /v1.";
  return undefined;
}

/** `Retry-After` holds seconds or a date. */
function waitAskedFor(retryAfter = ""): number | undefined {
  const waitMs = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}

async function generate(model: LanguageModel, request: ProviderRequest, keyName?: string): Promise<ProviderReply> {
  const { APICallError, generateText, jsonSchema, NoObjectGeneratedError, Output } = await import("ai");
  // The SDK would print its warnings among our own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  try {
    const { text, usage, finishReason } = await generateText({
      model,
      system: request.system,
      prompt: request.prompt,
      output: Output.object({ schema: jsonSchema(request.schema) }),
      maxOutputTokens: request.maxOutputTokens,
      abortSignal: request.signal,
      // Retries are made by the caller, so that each counts against the daily cap.
      maxRetries: 0,
    });
    return { text, tokens: usage.totalTokens, isCutOff: finishReason === "length" };
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) {
      return { text: error.text ?? "", tokens: error.usage?.totalTokens, isCutOff: error.finishReason === "length" };
    }
    if (!APICallError.isInstance(error)) throw error;
    const cause = [error.statusCode && `HTTP ${error.statusCode}`, error.message.replace(/\.$/, "")];
    const message = [cause.filter(Boolean).join(": "), remedyFor(error.statusCode, keyName)].filter(Boolean).join(". ");
    throw error.isRetryable
      ? new PassingFault(message, waitAskedFor(error.responseHeaders?.["retry-after"]))
      : new Error(message);
  }
}

function requireName({ name }: Endpoint, example: string): void {
  if (!name) throw new CarryoverError("USAGE", `Name the model too, as in --model ${example}.`);
}

const anthropicKey = (endpoint: Endpoint): string => endpoint.apiKeyEnv ?? "ANTHROPIC_API_KEY";

export const anthropic: Provider = {
  validate: (endpoint) => requireName(endpoint, "anthropic:claude-haiku-4-5"),
  payer: (endpoint) => `the Anthropic key in ${anthropicKey(endpoint)}`,
  missing: (endpoint) =>
    process.env[anthropicKey(endpoint)] ? undefined : `${anthropicKey(endpoint)} is not set. Export your key in it.`,

  async call(endpoint, request) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Anthropic's own tools take the address without its version, and the SDK takes it with.
    const address = endpoint.baseUrl ?? (process.env.ANTHROPIC_BASE_URL || "https://api.anthropic.com");
    const baseURL = address.replace(/(?:\/v1)?\/?$/, "/v1");
    return generate(
      createAnthropic({ baseURL, apiKey: process.env[anthropicKey(endpoint)], fetch: fetchModel })(endpoint.name),
      request,
      anthropicKey(endpoint),
    );
  },
};

function isOpenAi({ baseUrl = "" }: Endpoint): boolean {
  const { protocol, hostname } = new URL(baseUrl);
  return protocol === "https:" && `.${hostname}`.endsWith(".api.openai.com");
}

/** OpenAI's key goes to OpenAI alone. Any other server gets only a key that the user has named for it. */
function openAiKey(endpoint: Endpoint): string | undefined {
  return endpoint.apiKeyEnv ?? (isOpenAi(endpoint) ? "OPENAI_API_KEY" : undefined);
}

export function openAiKeyValue(endpoint: Endpoint): string | undefined {
  const keyName = openAiKey(endpoint);
  return keyName && process.env[keyName];
}

/** The addresses and models that have refused `max_tokens`. Many servers know no other name for the limit. */
const refusesMaxTokens = new Set<string>();

function withNewerLimitName({ max_tokens, ...body }: JsonObject): JsonObject {
  return { ...body, max_completion_tokens: max_tokens };
}

export const openAiCompatible: Provider = {
  validate(endpoint) {
    requireName(endpoint, "openai-compatible:qwen3:8b");
    if (endpoint.baseUrl) return;
    throw new CarryoverError("USAGE", "Give the server's address too, as in --base-url http://localhost:11434/v1.");
  },
  payer: (endpoint) =>
    `the server at ${new URL(endpoint.baseUrl ?? "").origin}, ` +
    (openAiKeyValue(endpoint) ? `with the key in ${openAiKey(endpoint)}` : "with no key"),
  missing: ({ apiKeyEnv }) =>
    apiKeyEnv && !process.env[apiKeyEnv] ? `${apiKeyEnv} is not set. Export your key in it.` : undefined,

  async call(endpoint, request) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const target = `${endpoint.baseUrl} ${endpoint.name}`;
    const usesNewerName = isOpenAi(endpoint) || refusesMaxTokens.has(target);
    const provider = createOpenAICompatible({
      name: "openai-compatible",
      baseURL: endpoint.baseUrl ?? "",
      apiKey: openAiKeyValue(endpoint),
      fetch: fetchModel,
      supportsStructuredOutputs: true,
      transformRequestBody: usesNewerName ? withNewerLimitName : undefined,
    });
    return generate(provider(endpoint.name), request, openAiKey(endpoint)).catch((error) => {
      if (usesNewerName || !messageOf(error).includes("max_completion_tokens")) throw error;
      refusesMaxTokens.add(target);
      throw new PassingFault(messageOf(error));
    });
  },
};
