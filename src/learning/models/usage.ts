import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { DAY_MS, dayOf } from "../../project/dates.ts";
import { listFolder, readText } from "../../project/files.ts";
import { asNumber, parseObject } from "../../project/json.ts";
import { userDataFolder } from "../../project/user-folders.ts";
import type { LearningSettings } from "../settings.ts";

export interface Spend {
  calls: number;
  tokens: number;
}

/** One file a day (UTC), for all of the user's repositories: it is the account that the cap protects. */
function ledgerFile(day = dayOf(new Date().toISOString())): string {
  return join(userDataFolder(), "model-usage", `${day}.jsonl`);
}

export function recordSpend(spend: Spend): void {
  const file = ledgerFile();
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `\n${JSON.stringify(spend)}`);
}

function spentIn(file: string): Spend {
  const entries = (readText(file) ?? "").split("\n").map((line) => parseObject(line) ?? {});
  const total = (key: keyof Spend): number => entries.reduce((sum, entry) => sum + (asNumber(entry[key]) ?? 0), 0);
  return { calls: total("calls"), tokens: total("tokens") };
}

export function spentToday(): Spend {
  return spentIn(ledgerFile());
}

/** The days on which a model was called, oldest first. */
export function spendByDay(): (Spend & { day: string })[] {
  const days = listFolder(dirname(ledgerFile())).flatMap((name) => /^(.+)\.jsonl$/.exec(name)?.[1] ?? []);
  return days.sort().map((day) => ({ day, ...spentIn(ledgerFile(day)) }));
}

export function spentInLastDays(days: number): Spend {
  const since = dayOf(new Date(Date.now() - days * DAY_MS).toISOString());
  return spendByDay()
    .filter(({ day }) => day > since)
    .reduce((sum, day) => ({ calls: sum.calls + day.calls, tokens: sum.tokens + day.tokens }), { calls: 0, tokens: 0 });
}

export function leftToday({ dailyCalls, dailyTokens }: LearningSettings): Spend {
  const { calls, tokens } = spentToday();
  return { calls: Math.max(0, dailyCalls - calls), tokens: Math.max(0, dailyTokens - tokens) };
}
