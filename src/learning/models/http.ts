import type { LanguageModel } from "ai";
import { CarryoverError } from "../../project/errors.ts";
import { patientFetch } from "./patient-fetch.ts";
import { type Endpoint, PassingFault, type Provider, type ProviderReply, type ProviderRequest } from "./provider.ts";

/** What to do about a call that failed with this status, or with none. */
function remedyFor(status: number | undefined, keyName: string): string | undefined {
  if (status === undefined) return "Check that the server is running at that address.";
  if (status === 401 || status === 403) return `Check the key in ${keyName}.`;
  // A web page in place of the API answers 200.
  if (status === 404 || status === 200) return "Check the model's name and the address, which usually ends in /v1.";
  return undefined;
}

async function generate(model: LanguageModel, request: ProviderRequest, keyName: string): Promise<ProviderReply> {
  const { APICallError, generateText, jsonSchema, NoObjectGeneratedError, Output } = await import("ai");
  // The SDK would print its warnings among our own output.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  try {
    const { text, usage } = await generateText({
      model,
      system: request.system,
      prompt: request.prompt,
      output: Output.object({ schema: jsonSchema(request.schema) }),
      maxOutputTokens: request.maxOutputTokens,
      abortSignal: request.signal,
      // Retries are made by the caller, so that each counts against the daily cap.
      maxRetries: 0,
    });
    return { text, tokens: usage.totalTokens };
  } catch (error) {
    if (NoObjectGeneratedError.isInstance(error)) return { text: error.text ?? "", tokens: error.usage?.totalTokens };
    if (!APICallError.isInstance(error)) throw error;
    const cause = [error.statusCode && `HTTP ${error.statusCode}`, error.message.replace(/\.$/, "")];
    const message = [cause.filter(Boolean).join(": "), remedyFor(error.statusCode, keyName)].filter(Boolean).join(". ");
    throw error.isRetryable ? new PassingFault(message) : new Error(message);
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
      createAnthropic({ baseURL, apiKey: process.env[anthropicKey(endpoint)], fetch: patientFetch })(endpoint.name),
      request,
      anthropicKey(endpoint),
    );
  },
};

const openAiKey = (endpoint: Endpoint): string => endpoint.apiKeyEnv ?? "OPENAI_API_KEY";

export const openAiCompatible: Provider = {
  validate(endpoint) {
    requireName(endpoint, "openai-compatible:qwen3:8b");
    if (endpoint.baseUrl) return;
    throw new CarryoverError("USAGE", "Give the server's address too, as in --base-url http://localhost:11434/v1.");
  },
  payer: (endpoint) =>
    `the server at ${new URL(endpoint.baseUrl ?? "").origin}, ` +
    (process.env[openAiKey(endpoint)] ? `with the key in ${openAiKey(endpoint)}` : "with no key"),
  missing: ({ apiKeyEnv }) =>
    apiKeyEnv && !process.env[apiKeyEnv] ? `${apiKeyEnv} is not set. Export your key in it.` : undefined,

  async call(endpoint, request) {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    const provider = createOpenAICompatible({
      name: "openai-compatible",
      baseURL: endpoint.baseUrl ?? "",
      apiKey: process.env[openAiKey(endpoint)],
      fetch: patientFetch,
      supportsStructuredOutputs: true,
    });
    return generate(provider(endpoint.name), request, openAiKey(endpoint));
  },
};
