import { existsSync } from "node:fs";
import { join } from "node:path";
import { CarryoverError } from "../project/errors.ts";
import { readText } from "../project/files.ts";
import { asString, asStrings } from "../project/json.ts";
import { parseSettings } from "../project/jsonc.ts";
import { locateProject, type Project } from "../project/project.ts";
import { userConfigFolder } from "../project/user-folders.ts";

/** The user's own settings. A repository cannot change them, so a clone never chooses an endpoint or spends money. */
export interface LearningSettings {
  /** `auto` or `PROVIDER:NAME`. Absent when learning is to use templates alone. */
  model?: string;
  baseUrl?: string;
  /** The environment variable that holds the key, where it is not the provider's usual one. */
  apiKeyEnv?: string;
  /** The model's window, which a request and its answer must fit together. */
  contextTokens: number;
  timeoutSeconds: number;
  dailyCalls: number;
  dailyTokens: number;
  /** The repositories in which a session's end starts the learner. */
  automatic: string[];
  /** Those of them in which the user agreed that the model reads every session, not only those that went badly. */
  readEverySession: string[];
}

const DEFAULTS = { contextTokens: 8_192, timeoutSeconds: 180, dailyCalls: 200, dailyTokens: 1_000_000 };
const LEAST = { contextTokens: 2_048, timeoutSeconds: 1, dailyCalls: 0, dailyTokens: 0 };

export function settingsFile(): string {
  return join(userConfigFolder(), "learning.json");
}

export function readSettings(): LearningSettings {
  const file = settingsFile();
  const entries = Object.entries(parseSettings(readText(file) ?? "", file));
  // Passing over `base_url` or `daily-calls` would send sessions elsewhere, or spend more, than the user meant.
  const letters = (name: string): string => name.replace(/[\s_-]/g, "").toLowerCase();
  const setting = (key: string): unknown => entries.find(([name]) => letters(name) === letters(key))?.[1];
  const invalid = (key: string, expected: string): never => {
    throw new CarryoverError("INVALID_FILE", `${file}: "${key}" must be ${expected}.`);
  };
  const text = (key: string): string | undefined =>
    (asString(setting(key) ?? "") ?? invalid(key, "text")).trim() || undefined;
  const amount = (key: keyof typeof DEFAULTS): number => {
    const value = String(setting(key) ?? DEFAULTS[key]).trim();
    const isValid = /^\d+$/.test(value) && Number(value) >= LEAST[key];
    return isValid ? Number(value) : invalid(key, `a whole number, ${LEAST[key]} or more`);
  };
  const folders = (key: string): string[] => {
    const value = setting(key) ?? [];
    return Array.isArray(value) ? asStrings(value) : invalid(key, "a list of repository folders");
  };
  return {
    model: text("model"),
    baseUrl: text("baseUrl"),
    apiKeyEnv: text("apiKeyEnv"),
    contextTokens: amount("contextTokens"),
    timeoutSeconds: amount("timeoutSeconds"),
    dailyCalls: amount("dailyCalls"),
    dailyTokens: amount("dailyTokens"),
    automatic: folders("automatic"),
    readEverySession: folders("readEverySession"),
  };
}

/** Whether a listed folder belongs to this repository. Any one worktree stands for all of them. */
export function isFolderOf(project: Project, folder: string): boolean {
  return existsSync(folder) && locateProject(folder).localDir === project.localDir;
}

export function isAutomatic(project: Project, settings: LearningSettings = readSettings()): boolean {
  return settings.automatic.some((folder) => isFolderOf(project, folder));
}

export function readsEverySession(project: Project, settings: LearningSettings = readSettings()): boolean {
  return settings.readEverySession.some((folder) => isFolderOf(project, folder));
}

/** Whether the loop runs here with a model that the user has allowed to read only the sessions that went badly. */
export function readsOnlyBadSessions(project: Project, settings: LearningSettings = readSettings()): boolean {
  return settings.model !== undefined && isAutomatic(project, settings) && !readsEverySession(project, settings);
}
