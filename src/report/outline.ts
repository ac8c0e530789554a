import { dayOf } from "../project/dates.ts";
import { count, listSome, oneLine } from "../project/text.ts";
import type { BranchReport, MemoryChange } from "./branch.ts";
import { ESTIMATE_METHOD, ESTIMATED_LABELS, labelled, OBSERVED_LABELS, REPEAT_METHOD, sequelText } from "./labels.ts";
import { workDiagram } from "./mermaid.ts";
import type { Report } from "./report.ts";
import type { OpenWork } from "./work.ts";

/** Every string but the diagram is plain text, on one line. */
export interface Section {
  title: string;
  note?: string;
  items?: string[];
  figures?: [label: string, figure: string][];
  /** Mermaid source, for a format that can draw it. */
  diagram?: string;
}

/** What a report says, before it is laid out for a terminal or as Markdown. */
export interface Outline {
  title: string;
  summary: string;
  sections: Section[];
}

const TEXT_LENGTH = 240;

/** A reviewer needs more of a record than its author does. */
const REVIEWED_LENGTH = 600;

function learnedSection({ byKind, records, failures, skills }: Report["learned"]): Section {
  const kinds = Object.entries(byKind).map(([kind, amount]) =>
    count(amount, kind === "failure" ? "failure record" : kind),
  );
  const kept = [...kinds, ...(skills.length > 0 ? [count(skills.length, "skill")] : [])];
  const items = [
    ...failures.map(({ text, sessions }) => `failure: ${text} (observed in ${count(sessions, "session")})`),
    ...records.map(({ kind, text, basis }) => `${kind}: ${oneLine(text, TEXT_LENGTH)} (${basis})`),
    ...skills.map(({ name, status, trust }) => `skill: ${name} (${status === "pending" ? "to review" : trust})`),
  ];
  const nothing = items.length > 0 ? undefined : "Nothing yet. To learn from past sessions: `carryover import`";
  return { title: "What was learned", note: kept.length > 0 ? `Kept: ${kept.join(", ")}.` : nothing, items };
}

function repetitionSection({ repetition: { weeks, most } }: Report): Section {
  return {
    title: "How often you repeated yourself",
    note: REPEAT_METHOD,
    items: most.map(({ text, times }) => `said ${count(times, "time")}: ${oneLine(text, TEXT_LENGTH)}`),
    figures: weeks.map(({ from, saidAgain, sessions }) => [
      `Week of ${from}`,
      `${saidAgain} in ${count(sessions, "session")}`,
    ]),
  };
}

function warningSection({ warnings, observed }: Report): Section {
  const shown = warnings.length < observed.warnings ? ` The latest ${warnings.length}:` : "";
  const note = `${observed.followed} of ${observed.warnings} followed, ${observed.ignored} ignored at first.${shown}`;
  return {
    title: "Warnings",
    note: warnings.length > 0 ? note : "No agent has been warned before a command yet.",
    items: warnings.map((warning) => {
      const { at, command, denied } = warning;
      return `${dayOf(at)} ${denied ? "stopped" : "advised against"} \`${oneLine(command, 80)}\`: ${sequelText(warning)}`;
    }),
  };
}

function workItem({ goal, status, branch, agents, edited, next }: OpenWork): string {
  const where = [...(branch ? [`branch ${branch}`] : []), ...agents].join(", ");
  const parts = [
    `${status}: ${oneLine(goal, TEXT_LENGTH)}${where && ` (${where})`}`,
    edited.length > 0 && `edited ${listSome(edited, 4)}`,
    next && `next: ${oneLine(next, TEXT_LENGTH)}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function workSection({ work }: Report): Section {
  const title = "Work in progress";
  if (work.open.length === 0) return { title, note: "Nothing is open." };
  const checks = work.checks.map(({ command, state }) => `check: \`${oneLine(command, 80)}\` is ${state}`);
  return { title, items: [...work.open.map(workItem), ...checks], diagram: workDiagram(work) };
}

export function outlineOf(report: Report): Outline {
  const { sessions, saidAgain, failures, repeats, modelCalls } = report.observed;
  const counted: Section[] = [
    { title: "Observed", figures: labelled(OBSERVED_LABELS, report.observed) },
    { title: "Estimated", note: ESTIMATE_METHOD, figures: labelled(ESTIMATED_LABELS, report.estimated) },
  ];
  const [title, learned, work] = ["Carryover report", learnedSection(report.learned), workSection(report)];
  if (sessions === 0) {
    const sections = [learned, work, ...(modelCalls > 0 ? counted : [])];
    return { title, summary: "No session has been seen in this clone.", sections };
  }
  return {
    title,
    summary: `In ${count(sessions, "session")}, you repeated yourself ${count(saidAgain, "time")} on something that was already kept. Agents met ${count(failures, "failure")}, ${repeats} of them seen before.`,
    sections: [repetitionSection(report), learned, warningSection(report), work, ...counted],
  };
}

function changeItem({ kind, text, basis, supersedes, committed }: MemoryChange): string {
  const notes = [basis, supersedes.length > 0 && `replaces ${supersedes.join(", ")}`, !committed && "not committed"];
  const known = notes.filter(Boolean).join(", ");
  return `${kind}: ${oneLine(text, REVIEWED_LENGTH)}${known && ` (${known})`}`;
}

export function branchOutlineOf({ since, changes, broken }: BranchReport): Outline {
  const itemsOf = (wanted: MemoryChange["change"]): string[] =>
    changes.filter(({ change }) => change === wanted).map(changeItem);
  const sections = [
    { title: "Added", items: itemsOf("added") },
    { title: "Changed", items: itemsOf("changed") },
    { title: "Archived", items: itemsOf("archived") },
    { title: "Removed", items: itemsOf("removed") },
    { title: "Unreadable", items: broken.map(({ file, problem }) => `${file}: ${problem}`) },
  ].filter(({ items }) => items.length > 0);
  const counts = sections.map(({ title, items }) => `${items.length} ${title.toLowerCase()}`).join(", ");
  return { title: "Memory on this branch", summary: `Since ${since}: ${counts || "no change"}.`, sections };
}
