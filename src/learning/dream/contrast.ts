// What passing attempts at a task did, and failing ones did not.
import type { StoredRecord } from "../../memory/record.ts";
import { count, oneLine } from "../../project/text.ts";
import type { Proposal } from "../../statements/proposal.ts";
import { emptyLead } from "../../statements/turns.ts";
import type { Extraction } from "./extraction.ts";

const MAX_DIFFERENCES = 3;

/** The commands that every passing run used and no failing run did. That is a correlation, and is worded as one. */
function differenceAmong(runs: readonly Extraction[]): string | undefined {
  const passed = runs.filter(({ verdict }) => verdict === "passed");
  const failed = runs.filter(({ verdict }) => verdict === "failed");
  const ran = (text: string) => (run: Extraction) => run.deeds.some((deed) => deed.text === text);
  const texts = [...new Set(passed[0]?.deeds.map((deed) => deed.text))];
  const decisive = texts.filter((text) => passed.every(ran(text)) && !failed.some(ran(text)));
  // Runs that differ in much say nothing of which difference mattered.
  if (!failed[0] || !decisive[0] || decisive.length > Math.min(MAX_DIFFERENCES, passed.length)) return undefined;
  const commands = decisive.map((text) => `\`${text}\``).join(" and ");
  const counts = `${count(passed.length, "passing run")} used ${commands}; ${count(failed.length, "failing run")} did not`;
  return `For "${oneLine(failed[0].goal ?? "one task", 100)}": ${counts}.`;
}

/** One record for each task, which later runs revise or withdraw. The runs are given oldest first. */
export function contrastsAmong(runs: readonly Extraction[], known: readonly StoredRecord[]): Proposal[] {
  const latestRuns = new Map(runs.flatMap((run) => (run.task ? [[run.task, run] as const] : [])));
  return [...latestRuns].flatMap(([task, { key, host, at }]): Proposal | [] => {
    const text = differenceAmong(runs.filter((run) => run.task === task));
    const earlier = known.find(({ extra }) => extra.contrast === task);
    if (text === earlier?.text) return [];
    return {
      ...{ by: "recurrence", basis: "inferred", sure: true, target: earlier?.id },
      operation: !earlier ? "add" : text ? "revise" : "withdraw",
      text: text ?? `Later runs did not bear this out: ${earlier?.text}`,
      turn: { ...emptyLead(), session: key, host, at, step: 1, text: "" },
      extra: { memory: "task", contrast: task },
    };
  });
}
