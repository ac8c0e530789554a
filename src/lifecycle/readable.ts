import { existsSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "../context/budget.ts";
import { type Recalled, type RecallResult, show } from "../context/recall.ts";
import type { StoredRecord } from "../memory/record.ts";
import { getRecord } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { dayOf } from "../project/dates.ts";
import { shortPath } from "../project/paths.ts";
import { clipMiddle, count, oneLine } from "../project/text.ts";
import { findRemark } from "../statements/remarks/table.ts";
import { type Handoff, handoffOf } from "../work/handoffs.ts";
import type { WorkState } from "../work/tasks.ts";
import type { Finalized } from "./finalize.ts";
import type { Guarded } from "./guard.ts";
import type { LogResult } from "./log.ts";
import type { Brief } from "./resume.ts";

// Results as text, the same at the command line and over MCP.

/** How a record is known and whether it holds: "user, team, stale: a.ts is gone". */
function recordFlags(record: Recalled): string {
  const flags = [
    record.basis,
    record.origin !== "here" && record.origin.replace(":", " "),
    record.pinned && "pinned",
    record.status && `${record.status}, seen ${count(record.occurrences ?? 1, "time")}`,
    record.state !== "current" && [record.state, record.reason].filter(Boolean).join(": "),
  ];
  return flags.filter(Boolean).join(", ");
}

export function briefText({ text, omitted }: Brief): string {
  return text || (omitted > 0 ? "Nothing fits in this budget." : "Nothing to carry over yet.");
}

const FINALIZE_TOKENS = 100;

/** The handoff holds every gap in full, so a reply that is too long gives the longest ones by name alone. */
export function finalizeText({ file, gaps }: Finalized): string {
  const saved = file ? `Handoff: ${shortPath(file)}` : "Nothing to hand off. Give a summary of what was done.";
  const shown = [...gaps];
  const text = (): string => [saved, ...shown.map((gap) => `- ${gap}`)].join("\n");
  for (const gap of gaps.toSorted((a, b) => b.length - a.length)) {
    if (countTokens(`${text()}\n`) >= FINALIZE_TOKENS) shown[gaps.indexOf(gap)] = gap.replace(/: .*/s, "");
  }
  return text();
}

export function guardText({ verdict, reasons }: Guarded): string {
  return [verdict, ...reasons.map((reason) => `- ${reason}`)].join("\n");
}

/** What is known about a piece of work, by label. */
export function workNotes(work: WorkState & Partial<Pick<Handoff, "steps" | "passed" | "gaps">>) {
  return {
    Next: work.next,
    "Steps left": work.steps?.join("; "),
    Hypothesis: work.hypothesis,
    "Ruled out": work.discarded.join("; "),
    Files: work.files.join(", "),
    Risks: work.risks.join("; "),
    Questions: work.questions.join("; "),
    Passed: work.passed?.join("; "),
    Gaps: work.gaps?.join("; "),
  };
}

/** A task's or a handoff's text is only its heading: the rest is in its front matter. */
export function notesOn(record: StoredRecord): Record<string, string | undefined> {
  if (record.kind !== "task" && record.kind !== "handoff") return {};
  const work = handoffOf(record);
  return { Status: work.status, Goal: work.goal, Branch: work.branch, ...workNotes(work) };
}

const MAX_QUOTES_SHOWN = 3;

export function recordText(store: Store, record: Recalled): string {
  const details = Object.entries({
    ...(record.kind === "remark"
      ? { "In answer to": findRemark(store, record.id)?.occasion }
      : notesOn(getRecord(store, record.id))),
    Fix: record.fix,
    About: record.paths.join(", "),
    When: record.when?.join(", "),
    Scope: record.scope,
    Created: record.created && dayOf(record.created),
    File: record.file && shortPath(record.file),
  }).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  const said = (record.quotes ?? [])
    .slice(-MAX_QUOTES_SHOWN)
    .map(({ at, text }) => `Said ${dayOf(at)}: "${oneLine(text, 300)}"`);
  const rule = record.rule?.summary ?? (record.problem ? [record.problem] : []);
  const heading = `${record.id}  ${record.kind} [${recordFlags(record)}]`;
  return [heading, "", record.text, "", ...said, ...rule, ...details].join("\n");
}

/** What may be a slip in a record that was just saved. `supersedes` names that argument as the reader would give it. */
export function doubtsAbout(store: Store, id: string, supersedes: string): string[] {
  const { paths, state, reason } = show(store, id);
  // It may be a file that is still to come, but more often it is a typo.
  const missing = paths.filter((path) => !/[*?{]/.test(path) && !existsSync(join(store.project.root, path)));
  return [
    ...missing.map(
      (path) => `${path} does not exist. If you meant another, remember it again with ${supersedes} ${id}`,
    ),
    ...(state === "contradicted"
      ? [`${reason}. If that no longer holds, remember this again with ${supersedes} and its id.`]
      : []),
  ];
}

export function recallText(
  { results, remarks = [], remarksFirst, more, notCurrent, warning }: RecallResult,
  hints: { more: string; all: string },
): string {
  const entries = results.map((record) => {
    const fix = record.fix && !record.text.includes(record.fix) ? `\n    Fix: ${oneLine(record.fix, 300)}` : "";
    const quote = record.quote ? ` (their words: "${record.quote}")` : "";
    return `${record.id}  ${record.kind} [${recordFlags(record)}]\n    ${oneLine(record.text, 400)}${quote}${fix}`;
  });
  const notes = [
    results.length + remarks.length === 0 && !more && "Nothing found.",
    more && `There are more: raise ${hints.more}.`,
    notCurrent > 0 && `${notCurrent} no longer current: add ${hints.all}.`,
    warning,
  ];
  return [...(remarksFirst ? [...remarks, ...entries] : [...entries, ...remarks]), ...notes].filter(Boolean).join("\n");
}

/** The fewer the steps asked for, the more of each is shown. */
const LOG_CHARACTERS = 24_000;

/** A step, cut to a length. What was searched for is not cut out. */
function excerpt(text: string, length: number, search: string): string {
  const [word = ""] = search.toLowerCase().split(/\s+/).filter(Boolean);
  const clipped = clipMiddle(text, length);
  if (clipped.toLowerCase().includes(word)) return clipped;
  const start = Math.max(0, text.toLowerCase().indexOf(word) - length / 4);
  return `${oneLine(text.split("\n", 1)[0] ?? "", length / 4)}\n[…]\n${text.slice(start, start + length / 2)}\n[…]`;
}

export function logText({ sessions, steps = [], next }: LogResult, fromName: string, search = ""): string {
  const listed = sessions?.map(({ session, lastAt, branch, commands, edited, goal }) => {
    const facts = [dayOf(lastAt), branch, count(commands, "command"), `${count(edited, "file")} edited`].filter(
      Boolean,
    );
    return `${session}  ${facts.join(", ")}${goal ? `\n    ${oneLine(goal, 110)}` : ""}`;
  });
  const entries =
    listed ??
    steps.map(({ session, step, kind, text }, index) => {
      const heading = session === steps[index - 1]?.session ? "" : `${session}\n`;
      const body = excerpt(text, LOG_CHARACTERS / steps.length, search).replaceAll("\n", "\n      ");
      return `${heading}${String(step).padStart(4)}  ${kind}${body && `: ${body}`}`;
    });
  if (entries.length === 0) return sessions ? "No sessions yet." : "No steps match.";
  return [...entries, ...(next ? [`There is more: continue with ${fromName} ${next}.`] : [])].join("\n");
}
