import { existsSync } from "node:fs";
import { clearTroubles, readTroubles } from "../../journal/troubles.ts";
import { readSettings, settingsFile } from "../../learning/settings.ts";
import { explained, indexFileOf } from "../../lifecycle/open.ts";
import { isCorruption, removeDatabase } from "../../memory/database.ts";
import { brokenRecords } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { configFile, FORMAT } from "../../project/config.ts";
import { dayOf } from "../../project/dates.ts";
import { messageOf } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { asObject, isObject, type JsonObject } from "../../project/json.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { shortPath } from "../../project/paths.ts";
import { foreignStoreIn, inboxOf, type Project } from "../../project/project.ts";
import { Database } from "../../project/sqlite.ts";
import { count } from "../../project/text.ts";
import { type Check, FIX } from "./finding.ts";

function damageIn(project: Project): string | undefined {
  let db: Database | undefined;
  try {
    db = new Database(indexFileOf(project));
    const verdict = db.get<{ quick_check: string }>("pragma quick_check(1)")?.quick_check;
    return verdict === "ok" ? undefined : verdict;
  } catch (error) {
    if (isCorruption(error)) return messageOf(error);
    throw explained(project, error);
  } finally {
    db?.close();
  }
}

/** Comes before the store is opened, which would replace some kinds of damaged index unseen. */
export function checkIndex(project: Project): Check[] {
  if (project.writableDir !== project.localDir) return [];
  const file = indexFileOf(project);
  const damage = existsSync(file) ? damageIn(project) : undefined;
  if (!damage) return [{ subject: "index", status: "ok", message: "Sound." }];
  const remedy = `${FIX} The index is only a cache, so nothing is lost.`;
  return [
    { subject: "index", status: "error", message: `Damaged: ${damage}`, remedy, fix: () => removeDatabase(file) },
  ];
}

/** Paths of the keys that have no counterpart among the known ones. */
function strayKeys(settings: JsonObject, known: JsonObject): string[] {
  return Object.entries(settings).flatMap(([key, value]) => {
    const match = Object.keys(known).find((name) => name.toLowerCase() === key.toLowerCase());
    if (match === undefined) return key;
    const inner = asObject(known[match]);
    if (inner !== known[match]) return [];
    return value === asObject(value) ? strayKeys(asObject(value), inner).map((name) => `${key}.${name}`) : key;
  });
}

/** Reading passes over such a key, since a later release may have added it. More often it is misspelled. */
function checkKeys(subject: Check["subject"], file: string, known: JsonObject): Check[] {
  const names = Object.entries(known).flatMap(([key, value]) =>
    isObject(value) ? Object.keys(value).map((name) => `${key}.${name}`) : key,
  );
  return strayKeys(parseSettings(readText(file) ?? "", file), known).map((key) => ({
    subject,
    status: "warning",
    message: `"${key}" in ${shortPath(file)} has no effect.`,
    remedy: `The settings are ${names.join(", ")}.`,
  }));
}

export function checkConfig({ project, config, configProblems = [] }: Store): Check[] {
  const remedy = "The default is used until this is mended.";
  if (configProblems.length > 0)
    return configProblems.map((message) => ({ subject: "store", status: "error", message, remedy }));
  return checkKeys("store", configFile(project), { format: FORMAT, ...config });
}

export function checkLearningSettings(): Check[] {
  return checkKeys("model", settingsFile(), { ...readSettings() });
}

export function checkStore(store: Store): Check[] {
  const { localDir, writableDir } = store.project;
  const checks = brokenRecords(store).map(
    ({ file, problem }): Check => ({
      subject: "store",
      status: "warning",
      message: `${file} is skipped: ${problem}`,
      remedy: "Mend or delete it.",
    }),
  );
  const foreign = foreignStoreIn(store.project.root);
  if (foreign) {
    const message = `${foreign} was not made by you on this machine, so it is not used.`;
    const remedy = `Delete it. Or, if it is your own, move it to ${inboxOf(store.project.root)}, in place of what is there.`;
    checks.push({ subject: "store", status: "warning", message, remedy });
  }
  if (writableDir !== localDir) {
    const remedy = "Inside an agent's sandbox this is normal. Elsewhere, make the folder writable.";
    checks.push({
      subject: "store",
      status: "warning",
      message: `${localDir} is read-only, so writes wait in ${writableDir}.`,
      remedy,
    });
  }
  return checks.length > 0
    ? checks
    : [{ subject: "store", status: "ok", message: "Writable, and every record can be read." }];
}

/** What went wrong in hooks and workers, where no one was watching. */
export function checkTroubles(project: Project): Check[] {
  const troubles = readTroubles(project);
  const latest = new Map(troubles.map((trouble) => [trouble.source, trouble]));
  return [...latest.values()].map(({ at, source, message }) => ({
    subject: "store",
    status: "warning",
    message: `${source} failed ${count(troubles.filter((other) => other.source === source).length, "time")}, last on ${dayOf(at)}: ${message}`,
    remedy: "The agent was not held up. Once the cause is gone, `carryover doctor --fix` clears this note.",
    fix: () => clearTroubles(project),
  }));
}
