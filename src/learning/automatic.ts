import { applyEdits, modify } from "jsonc-parser";
import { messageOf } from "../project/errors.ts";
import { readText, writeText } from "../project/files.ts";
import { parseSettings } from "../project/jsonc.ts";
import type { Project } from "../project/project.ts";
import { tokensText } from "../project/text.ts";
import { AUTO, chooseModel, type ModelChoice, modelsOfInstalledHosts, providerOfAddress } from "./models/choice.ts";
import type { ModelOptions } from "./operations.ts";
import { readFailures } from "./queue.ts";
import {
  isAutomatic,
  isFolderOf,
  type LearningSettings,
  readSettings,
  readsOnlyBadSessions,
  settingsFile,
} from "./settings.ts";

/** The reader's request and answer for a usual session, as `npm run bench:said` measures them. */
const USUAL_SESSION_TOKENS = 2_500;

const TEMPLATE_TERMS = "When a session ends, proven traps become skills. No model is called, so it costs nothing.";

export interface LearningOffer {
  /** Already on for this repository. */
  isOn: boolean;
  /** It is on, but the user agreed only to a model's reading the sessions that went badly. */
  readsOnlyBadSessions: boolean;
  /** The user has agreed to all that it offers. */
  isAccepted: boolean;
  /** `auto`, `PROVIDER:NAME`, or `none` for templates alone. */
  model: string;
  /** What would happen, what it would cost, whose account pays, and the daily cap. */
  terms: string;
}

function costOf({ label, provider, endpoint }: ModelChoice): string {
  const tokens = USUAL_SESSION_TOKENS + (provider.ownTokens ?? 0);
  const included = provider.ownTokens ? ", its own prompt included" : "";
  const cost = `${label}: about ${tokensText(tokens)} a session${included}, charged to ${provider.payer(endpoint)}.`;
  return provider.billing ? `${cost} ${provider.billing}` : cost;
}

function termsOf(reader: string, choices: ModelChoice[], { dailyCalls, dailyTokens }: LearningSettings): string {
  return [
    `After each session, ${reader} reads what you said, with secrets removed, and keeps what you should not have to say again.`,
    "That takes one call. A second call writes a skill, if the session went badly or a request keeps coming back.",
    ...choices.map((choice) => `  ${costOf(choice)}`),
    `The cap is ${dailyCalls} calls and ${tokensText(dailyTokens)} a day.`,
  ].join("\n");
}

/** What to tell the user before turning the loop on. With no model set it offers `auto`, which needs no key. */
export function learningOffer(project: Project, options: ModelOptions = {}): LearningOffer {
  const settings = readSettings();
  const state = { isOn: isAutomatic(project, settings), readsOnlyBadSessions: readsOnlyBadSessions(project, settings) };
  const hostModels = modelsOfInstalledHosts(project.root);
  const isChosen = options.model || options.baseUrl || settings.model;
  const choice = isChosen ? chooseModel(options, settings) : hostModels.length > 0 && AUTO;
  if (!choice) return { ...state, isAccepted: state.isOn, model: "none", terms: TEMPLATE_TERMS };
  const offer = { ...state, isAccepted: state.isOn && settings.model !== undefined && !state.readsOnlyBadSessions };
  return choice === AUTO
    ? { ...offer, model: AUTO, terms: termsOf("a small model of the agent that it ran in", hostModels, settings) }
    : { ...offer, model: choice.label, terms: termsOf(choice.label, [choice], settings) };
}

/** Changes the given keys, and keeps the user's comments and spelling of the rest. */
function saveSettings(changes: Partial<LearningSettings>): void {
  const file = settingsFile();
  let text = readText(file)?.trim() || "{}";
  const present = Object.keys(parseSettings(text, file));
  for (const [key, value] of Object.entries(changes)) {
    const spelling = present.find((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
    text = applyEdits(text, modify(text, [spelling], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  }
  writeText(file, `${text}\n`);
}

const without = (project: Project, folders: string[]): string[] =>
  folders.filter((folder) => !isFolderOf(project, folder));

/** Turns the loop on for this repository, on the terms of its offer. The model becomes the user's model everywhere. */
export function turnLearningOn(project: Project, options: ModelOptions = {}): void {
  const settings = readSettings();
  const choice = chooseModel(options, settings);
  const named = choice === AUTO ? undefined : choice;
  const keepsAddress = !named && !providerOfAddress(settings);
  saveSettings({
    model: choice === AUTO ? AUTO : choice?.label,
    ...(!keepsAddress && { baseUrl: named?.endpoint.baseUrl, apiKeyEnv: named?.endpoint.apiKeyEnv }),
    automatic: [...without(project, settings.automatic), project.root],
    readEverySession: [...without(project, settings.readEverySession), ...(choice ? [project.root] : [])],
  });
}

export function turnLearningOff(project: Project): void {
  const settings = readSettings();
  if (!isAutomatic(project, settings)) return;
  saveSettings({
    automatic: without(project, settings.automatic),
    readEverySession: without(project, settings.readEverySession),
  });
}

/** What keeps learning from working, each with its remedy. It calls no model. */
export function learningProblems(project: Project): string[] {
  try {
    const choice = chooseModel({}, readSettings());
    const failures = readFailures(project);
    return [
      choice === AUTO ? undefined : choice?.provider.missing(choice.endpoint),
      failures && `The last attempt to learn failed. ${failures.message} Retry with: carryover learn`,
    ].filter((problem) => problem !== undefined);
  } catch (error) {
    return [`The settings in ${settingsFile()} cannot be used. ${messageOf(error)}`];
  }
}
