import { count, oneLine } from "../../project/text.ts";
import type { Extraction } from "./extraction.ts";
import type { Finding } from "./finding.ts";

/** Attempts at one task that ended differently, oldest first. */
export interface Contrast {
  passed: Extraction[];
  failed: Extraction[];
}

const MOST_DIFFERENCES = 3;

export function contrastsOf(extractions: readonly Extraction[]): Contrast[] {
  const tasks = new Map<string, Contrast>();
  for (const extraction of extractions) {
    const { task, verdict } = extraction;
    if (!task || !verdict) continue;
    const runs = tasks.get(task) ?? { passed: [], failed: [] };
    runs[verdict].push(extraction);
    tasks.set(task, runs);
  }
  return [...tasks.values()].filter(({ passed, failed }) => passed.length > 0 && failed.length > 0);
}

/** The commands that every passing run used and no failing run did. That is a correlation, and is worded as one. */
export function differenceOf({ passed, failed }: Contrast): Finding | undefined {
  const ran = (text: string) => (run: Extraction) => run.deeds.some((deed) => deed.text === text);
  const latest = passed.at(-1);
  const texts = [...new Set(latest?.deeds.map((deed) => deed.text))];
  const decisive = texts.filter((text) => passed.every(ran(text)) && !failed.some(ran(text)));
  // Runs that differ in much say nothing of which difference mattered.
  if (!latest || !decisive[0] || decisive.length > Math.min(MOST_DIFFERENCES, passed.length)) return undefined;
  const commands = decisive.map((text) => `\`${text}\``).join(" and ");
  const runs = `${count(passed.length, "passing run")} used ${commands}; ${count(failed.length, "failing run")} did not`;
  return {
    type: "task",
    text: `For "${oneLine(latest.goal ?? "one task", 100)}": ${runs}.`,
    quote: decisive[0],
    origin: "runtime",
    inferred: true,
    tentative: false,
    session: latest.key,
    step: latest.deeds.find((deed) => deed.text === decisive[0])?.step ?? 0,
    at: latest.at,
  };
}
