import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CarryoverError, messageOf } from "./errors.ts";
import { readText } from "./files.ts";
import { asArray, asObject, asString } from "./json.ts";
import { parseSettings } from "./jsonc.ts";
import { localFolder, type Project, TREE_FOLDER } from "./project.ts";

/** The version of everything stored: config, records and journals. */
export const FORMAT = 1;

const GUARD_MODES = ["off", "warn", "block-once"] as const;

/** The committed settings. They arrive with a clone, so none of them names a command, an endpoint or a key. */
export interface Config {
  /** Tokens for each moment at which the agent is told something. */
  budgets: { brief: number; prompt: number; guard: number; failure: number; path: number };
  guard: (typeof GUARD_MODES)[number];
  /** Send the agent back once when it claims a success that was not observed. */
  sendBack: boolean;
  /** Show the person one line when work is resumed, something is saved or an action is stopped. */
  notices: boolean;
  /** Hold every learned skill until someone approves it. */
  reviewSkills: boolean;
  /** Days after its last event that `prune` removes a journal. */
  journalDays: number;
  /** Team libraries. Each is used only after this user accepts it. */
  libraries: { url: string; commit?: string }[];
}

export function configFile(project: Project): string {
  return join(project.root, TREE_FOLDER, "config.json");
}

/** Whether `init` has been run for this checkout. Until then nothing is written to the tree unasked. */
export function isInitialised(project: Project): boolean {
  return existsSync(configFile(project));
}

function refuseNewerFormat(format: number, file: string): void {
  if (format <= FORMAT) return;
  const message = `${file} has format ${format}, and this Carryover reads format ${FORMAT}. Upgrade Carryover.`;
  throw new CarryoverError("NEWER_FORMAT", message);
}

/** Marks the local store with its format, or refuses one that a later version wrote. */
export function checkLocalFormat(project: Project): void {
  const file = join(project.localDir, "format");
  const stored = readText(file);
  if (stored) refuseNewerFormat(Number(stored), file);
  else if (project.writableDir === project.localDir) writeFileSync(join(localFolder(project), "format"), `${FORMAT}\n`);
}

/** For commands that write the file, and so must not pass over a fault in it. */
export function readConfig(project: Project): Config {
  const { config, configProblems } = loadConfig(project);
  if (configProblems[0]) throw new CarryoverError("INVALID_FILE", configProblems[0]);
  return config;
}

/** One teammate's slip in the committed file must not silence everyone, so defaults stand in for what cannot be read. */
export function loadConfig(project: Project): { config: Config; configProblems: string[] } {
  const file = configFile(project);
  const configProblems: string[] = [];
  let settings = {};
  try {
    settings = parseSettings(readText(file) ?? "", file);
  } catch (error) {
    configProblems.push(messageOf(error));
  }
  const invalid = <T>(key: string, expected: string, fallback: T): T => {
    configProblems.push(`${file}: "${key}" must be ${expected}.`);
    return fallback;
  };
  // Keys are matched in any letter case, as people type them.
  const setting = (path: string): unknown =>
    path.split(".").reduce<unknown>((parent, key) => {
      return Object.entries(asObject(parent)).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
    }, settings);
  const wholeNumber = (key: string, fallback: number): number => {
    const value = String(setting(key) ?? fallback).trim();
    return /^\d+$/.test(value) ? Number(value) : invalid(key, "a whole number, 0 or more", fallback);
  };
  const choice = <T extends string>(key: string, allowed: readonly T[], fallback: T): T => {
    const value = String(setting(key) ?? fallback)
      .trim()
      .toLowerCase();
    return allowed.find((option) => option === value) ?? invalid(key, `one of: ${allowed.join(", ")}`, fallback);
  };
  const flag = (key: string): boolean => choice(key, ["true", "false"], "false") === "true";

  refuseNewerFormat(wholeNumber("format", FORMAT), file);
  const config: Config = {
    budgets: {
      brief: wholeNumber("budgets.brief", 800),
      prompt: wholeNumber("budgets.prompt", 200),
      guard: wholeNumber("budgets.guard", 80),
      failure: wholeNumber("budgets.failure", 120),
      path: wholeNumber("budgets.path", 120),
    },
    guard: choice("guard", GUARD_MODES, "block-once"),
    sendBack: flag("sendBack"),
    notices: choice("notices", ["true", "false"], "true") === "true",
    reviewSkills: flag("reviewSkills"),
    journalDays: wholeNumber("journalDays", 90),
    libraries: asArray(setting("libraries")).flatMap((entry) => {
      const [url, commit] = [asString(asObject(entry).url), asString(asObject(entry).commit)];
      return url === undefined ? invalid("libraries", 'a list of { "url", "commit" } objects', []) : [{ url, commit }];
    }),
  };
  return { config, configProblems };
}
