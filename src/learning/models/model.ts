import { setTimeout as pause } from "node:timers/promises";
import { estimateTokenCount } from "tokenx";
import * as z from "zod";
import type { Session } from "../../journal/event.ts";
import { redact } from "../../journal/redact.ts";
import { CarryoverError, messageOf } from "../../project/errors.ts";
import { parseObject } from "../../project/json.ts";
import { oneLine } from "../../project/text.ts";
import { LEARNER_MARK } from "../../transcripts/calls/injected.ts";
import type { ModelOptions, Sent } from "../operations.ts";
import { type LearningSettings, readSettings, settingsFile } from "../settings.ts";
import { AUTO, chooseModel, type ModelChoice, modelOfHost, modelsOfInstalledHosts } from "./choice.ts";
import { PassingFault } from "./provider.ts";
import { leftToday, recordSpend } from "./usage.ts";

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 250;
/** A server that asks for a longer wait is left for a later run. */
const MAX_PAUSE_MS = 60_000;
const MAX_OUTPUT_TOKENS = 16_000;

export interface Question<T> {
  system: string;
  prompt: string;
  /** An object whose keys are all required: strict providers accept nothing else. */
  schema: z.ZodType<T>;
}

export interface Model {
  /** `PROVIDER:NAME`. */
  name: string;
  /** Whose account is charged. */
  payer: string;
  /** How the account may be charged besides by tokens. */
  billing?: string;
  /** What the host adds to each call. */
  ownTokens: number;
  /** The most that a question may take of the window. */
  inputTokens: number;
  /** Rejects with `MODEL_FAILED` when no valid answer came, and with `REFUSED` at the daily cap. */
  ask<T>(question: Question<T>): Promise<T>;
}

/** No answer came, or today's cap is reached. A later run may get further. */
export function isModelFailure(error: unknown): error is CarryoverError {
  return error instanceof CarryoverError && (error.code === "MODEL_FAILED" || error.code === "REFUSED");
}

export function toSend({ system, prompt, schema }: Question<unknown>): Sent {
  const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema, {
    // Strict providers reject a default. Ours are only for reading an answer that leaves a field out.
    override: ({ jsonSchema: field }) => delete field.default,
  });
  return { system, prompt: `${LEARNER_MARK}\n${redact(prompt)}`, schema: jsonSchema };
}

export function tokensOf({ system, prompt }: Sent): number {
  return estimateTokenCount(system + prompt);
}

function readAnswer<T>(text: string, schema: z.ZodType<T>): T {
  // Servers that ignore the schema let a model put its reasoning or a code fence around the object.
  const visible = text.split("</think>").at(-1) ?? "";
  const object = parseObject(visible.slice(visible.indexOf("{"), visible.lastIndexOf("}") + 1));
  const answer = schema.safeParse(object);
  if (answer.success) return answer.data;
  const fault = object && answer.error.issues[0];
  const detail = fault ? `${fault.path.join(".")}: ${fault.message}` : `"${oneLine(text, 160)}"`;
  throw new PassingFault(`its answer is not the JSON that was asked for (${detail})`);
}

function connect({ label, provider, endpoint }: ModelChoice, settings: LearningSettings): Model {
  const maxOutputTokens = Math.min(MAX_OUTPUT_TOKENS, Math.floor(settings.contextTokens / 4));
  const { ownTokens = 0, billing } = provider;

  async function attempt<T>(sent: Sent, schema: z.ZodType<T>): Promise<T> {
    const missing = provider.missing(endpoint);
    if (missing) throw new Error(missing);
    const left = leftToday(settings);
    const estimate = tokensOf(sent) + ownTokens;
    if (left.calls < 1 || left.tokens < estimate) {
      const cap = left.calls < 1 ? "dailyCalls" : "dailyTokens";
      const remedy = `Run again tomorrow, or raise "${cap}" in ${settingsFile()}.`;
      throw new CarryoverError("REFUSED", `Today's cap on model use is reached. ${remedy}`);
    }
    // Counted first, so that a call that hangs or is killed has been counted too.
    recordSpend({ calls: 1, tokens: estimate });
    const signal = AbortSignal.timeout(settings.timeoutSeconds * 1000);
    const reply = await provider.call(endpoint, { ...sent, maxOutputTokens, signal }).catch((error) => {
      throw signal.aborted ? new Error(`no answer within ${settings.timeoutSeconds} s ("timeoutSeconds")`) : error;
    });
    recordSpend({ calls: 0, tokens: reply.tokens ? reply.tokens - estimate : estimateTokenCount(reply.text) });
    if (reply.isCutOff) {
      const remedy = `An answer may take a quarter of "contextTokens": raise that in ${settingsFile()}.`;
      throw new Error(`its answer was cut off at ${maxOutputTokens} tokens. ${remedy}`);
    }
    return readAnswer(reply.text, schema);
  }

  return {
    name: label,
    payer: provider.payer(endpoint),
    billing,
    ownTokens,
    // The estimate can be a quarter low on code.
    inputTokens: Math.floor((settings.contextTokens - maxOutputTokens) * 0.75),
    async ask(question) {
      const sent = toSend(question);
      for (let tried = 1; ; tried++) {
        try {
          return await attempt(sent, question.schema);
        } catch (error) {
          if (error instanceof CarryoverError) throw error;
          const failure = `The model ${label} failed: ${redact(messageOf(error))}`;
          if (!(error instanceof PassingFault) || tried === ATTEMPTS) throw new CarryoverError("MODEL_FAILED", failure);
          const waitMs = error.waitMs ?? FIRST_PAUSE_MS * 4 ** (tried - 1);
          if (waitMs > MAX_PAUSE_MS) {
            throw new CarryoverError("MODEL_FAILED", `${failure}. It asks us to wait ${Math.ceil(waitMs / 1000)} s.`);
          }
          await pause(waitMs);
        }
      }
    },
  };
}

/** The models that the user chose: one for every session, or with `auto` one for each host. */
export interface Models {
  /** `auto`, or `PROVIDER:NAME`. */
  name: string;
  /** The model that may read a session, or why there is none. */
  of(session: Pick<Session, "host" | "root">): Model | { problem: string };
}

/** From the options or else the user's settings; undefined when no model is set. Calls nothing yet. */
export function openModels(options: ModelOptions = {}): Models | undefined {
  const settings = readSettings();
  const choice = chooseModel(options, settings);
  if (!choice) return undefined;
  return {
    name: choice === AUTO ? AUTO : choice.label,
    of(session) {
      const found = choice === AUTO ? modelOfHost(session) : choice;
      return "problem" in found ? found : connect(found, settings);
    },
  };
}

/** One model, for work that is about no session. With `auto` it is that of the first host that is installed. */
export function openModel(options: ModelOptions = {}): Model | undefined {
  const settings = readSettings();
  const choice = chooseModel(options, settings);
  const found = choice === AUTO ? modelsOfInstalledHosts(process.cwd())[0] : choice;
  return found && connect(found, settings);
}
