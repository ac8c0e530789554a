import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { dayOf } from "../../project/dates.ts";
import { readText } from "../../project/files.ts";
import { asNumber, parseObject } from "../../project/json.ts";
import { userDataFolder } from "../../project/user-folders.ts";
import type { LearningSettings } from "../settings.ts";

export interface Spend {
  calls: number;
  tokens: number;
}

/** One file a day (UTC), for all of the user's repositories: it is the account that the cap protects. */
function ledgerFile(): string {
  return join(userDataFolder(), "model-usage", `${dayOf(new Date().toISOString())}.jsonl`);
}

export function recordSpend(spend: Spend): void {
  const file = ledgerFile();
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `\n${JSON.stringify(spend)}`);
}

export function spentToday(): Spend {
  const entries = (readText(ledgerFile()) ?? "").split("\n").map((line) => parseObject(line) ?? {});
  const total = (key: keyof Spend): number => entries.reduce((sum, entry) => sum + (asNumber(entry[key]) ?? 0), 0);
  return { calls: total("calls"), tokens: total("tokens") };
}

export function leftToday({ dailyCalls, dailyTokens }: LearningSettings): Spend {
  const { calls, tokens } = spentToday();
  return { calls: Math.max(0, dailyCalls - calls), tokens: Math.max(0, dailyTokens - tokens) };
}
