import { applyEdits, modify } from "jsonc-parser";
import { messageOf } from "../project/errors.ts";
import { readText, writeText } from "../project/files.ts";
import { parseSettings } from "../project/jsonc.ts";
import type { Project } from "../project/project.ts";
import { chooseModel } from "./models/choice.ts";
import type { ModelOptions } from "./operations.ts";
import { readFailures } from "./queue.ts";
import { isAutomatic, isFolderOf, type LearningSettings, readSettings, settingsFile } from "./settings.ts";

/** Tried in this order when no model is set. The user's own agent needs no key, and its small model is enough. */
const SUGGESTED = ["claude:haiku", "codex"];

export interface LearningOffer {
  /** Already on for this repository. */
  isOn: boolean;
  /** `PROVIDER:NAME`, or `none` for templates alone. */
  model: string;
  /** What would happen, whose account pays, and the daily cap. */
  terms: string;
}

/** What to tell the user before turning the loop on. */
export function learningOffer(project: Project, options: ModelOptions = {}): LearningOffer {
  const settings = readSettings();
  const choice =
    options.model || options.baseUrl || settings.model
      ? chooseModel(options, settings)
      : SUGGESTED.flatMap((model) => chooseModel({ model }, settings) ?? []).find(
          ({ provider, endpoint }) => !provider.missing(endpoint),
        );
  const terms = choice
    ? `When a session ends badly, a redacted digest of it goes to ${choice.label}, which writes a skill. ` +
      `This is charged to ${choice.provider.payer(choice.endpoint)}, ` +
      `up to ${settings.dailyCalls} calls and ${settings.dailyTokens} tokens a day.`
    : "When a session ends, proven traps and repeated procedures become skills. No model is called, so it costs nothing.";
  return { isOn: isAutomatic(project, settings), model: choice?.label ?? "none", terms };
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

const otherFolders = (project: Project, { automatic }: LearningSettings): string[] =>
  automatic.filter((folder) => !isFolderOf(project, folder));

/** Turns the loop on for this repository. A model that is given becomes the user's author model everywhere. */
export function turnLearningOn(project: Project, options: ModelOptions = {}): void {
  const settings = readSettings();
  const choice = chooseModel(options, settings);
  const { baseUrl, apiKeyEnv } = choice?.endpoint ?? {};
  saveSettings({
    model: choice?.label,
    baseUrl,
    apiKeyEnv,
    automatic: [...otherFolders(project, settings), project.root],
  });
}

export function turnLearningOff(project: Project): void {
  const settings = readSettings();
  if (isAutomatic(project, settings)) saveSettings({ automatic: otherFolders(project, settings) });
}

/** What keeps learning from working, each with its remedy. It calls no model. */
export function learningProblems(project: Project): string[] {
  try {
    const choice = chooseModel({}, readSettings());
    const failures = readFailures(project);
    return [
      choice?.provider.missing(choice.endpoint),
      failures && `The last attempt to learn failed. ${failures.message} Retry with: carryover learn`,
    ].filter((problem) => problem !== undefined);
  } catch (error) {
    return [`The settings in ${settingsFile()} cannot be used. ${messageOf(error)}`];
  }
}
