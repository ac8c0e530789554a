import { hostTitle } from "../../../hosts/names.ts";
import type { Basis } from "../../../memory/record.ts";
import { dayOf } from "../../../project/dates.ts";
import { fingerprint, listSome, oneLine } from "../../../project/text.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { filesSummary } from "../../../work/handoffs.ts";
import { nextAction } from "../../../work/next-action.ts";
import { editedIn, goalOf, hasUncommitted, isClosed, type Thread } from "../../../work/threads.ts";
import type { Line, Section } from "../../line.ts";

/** Closing words shorter than this only say "done". */
const LEAST_SAID = 24;

export function workLine(section: Section, text: string, basis: Basis, priority: number): Line {
  return { section, text, basis, state: "current", priority };
}

/** A summary that only lists files says nothing that the line of files does not. */
function writtenSummary({ handoff }: Thread): string | undefined {
  return handoff && handoff.summary !== filesSummary(handoff.files) ? handoff.summary : undefined;
}

function titleOf(thread: Thread): string {
  return oneLine(goalOf(thread) ?? writtenSummary(thread) ?? "work with no stated goal", 240);
}

/** Work that a brief has described is not described again when a prompt names it. */
function idOf(thread: Thread): string {
  return `work:${fingerprint(titleOf(thread) + (thread.task?.id ?? thread.handoff?.id ?? thread.episodes[0]?.session))}`;
}

function basisOf({ task, handoff, episodes }: Thread): Basis {
  if (task || handoff?.goal) return task?.basis ?? handoff?.basis ?? "claimed";
  return episodes.some(({ goal }) => goal) ? "user" : (handoff?.basis ?? "observed");
}

/** "(branch cart-qty, Codex, 2026-03-04)". */
function whereAndWhen({ task, handoff, episodes, lastAt }: Thread): string {
  const last = episodes.at(-1);
  const branch = last?.branch ?? task?.branch ?? handoff?.branch;
  const host = last?.host ?? handoff?.host;
  const parts = [task && `task ${task.id}`, branch && `branch ${branch}`, host && hostTitle(host), dayOf(lastAt)];
  const known = [...parts, !last && handoff?.origin === "team" && "from the team"].filter(Boolean);
  return known.length > 0 ? ` (${known.join(", ")})` : "";
}

function labelOf(thread: Thread, tree: TreeNow): string {
  const status = thread.task?.status;
  if (status === "paused" || status === "blocked") return status === "paused" ? "Paused" : "Blocked";
  return thread.open || (!status && hasUncommitted(thread, tree)) ? "Active" : "Last work";
}

/** A handoff's summary, unless it already serves as the title. */
function summaryOf(thread: Thread): string | undefined {
  const [goal, summary] = [goalOf(thread), writtenSummary(thread)];
  return goal && goal !== summary ? summary : undefined;
}

/** Every basis but observation is spelled out. Without a text there is no line. */
function labelled(section: Section, label: string, text: string | undefined, basis: Basis, priority: number): Line[] {
  const tag = basis === "observed" ? "" : ` [${basis}]`;
  return text ? [workLine(section, `${label}: ${oneLine(text, 600)}${tag}`, basis, priority)] : [];
}

/** All that is known about the work at hand. */
export function threadLines(thread: Thread, tree: TreeNow): Line[] {
  const { task, handoff, episodes } = thread;
  const last = episodes.at(-1);
  const notes = isClosed(thread) ? undefined : (task ?? handoff);
  const noted = notes?.basis ?? "claimed";
  const next = nextAction(thread);
  const edited = editedIn(thread);
  const listed = new Set([...(task?.files ?? []), ...(handoff?.files ?? [])].filter((path) => !edited.includes(path)));
  const request = last?.asked ?? last?.followUp ?? (episodes.length > 1 ? last?.goal : undefined);
  const done = last?.plan.flatMap(({ status, text }) => (status === "done" && text ? oneLine(text, 60) : [])) ?? [];
  const said = (last?.session !== handoff?.session && last?.closingWords) || "";
  const title = labelled("work", labelOf(thread, tree), titleOf(thread) + whereAndWhen(thread), basisOf(thread), 99);
  return [
    title.map((line) => ({ ...line, id: idOf(thread) })),
    labelled("work", "Latest request", request === goalOf(thread) ? undefined : request, "user", 88),
    labelled("work", "Handoff", summaryOf(thread), handoff?.basis ?? noted, 94),
    labelled("work", "Edited", listSome(edited, 8), "observed", 95),
    labelled("work", "Files", listSome([...listed], 8), noted, 86),
    labelled("work", "Steps done", done.slice(-4).join("; "), "claimed", 55),
    labelled("work", "Hypothesis", notes?.hypothesis, noted, 87),
    labelled("work", "Ruled out", notes?.discarded.slice(-5).join("; "), noted, 87),
    labelled("work", "Risks", notes?.risks.slice(-4).join("; "), noted, 80),
    labelled("work", "Last said", said.length >= LEAST_SAID ? oneLine(said, 240) : undefined, "claimed", 50),
    labelled("next", "Next", next?.text, next?.basis ?? noted, 97),
    labelled("next", "Open questions", notes?.questions.slice(-4).join("; "), noted, 80),
  ].flat();
}

/** Other work, in one line. What has nothing to do with the request is only named. */
export function otherWorkLine(thread: Thread, isUnrelated: boolean, priority: number): Line {
  const label = thread.task?.status === "paused" ? "Paused" : thread.open ? "Also open" : "Also recent";
  const summary = summaryOf(thread);
  const next = nextAction(thread);
  const files = editedIn(thread);
  const details = [
    summary && oneLine(summary, 120),
    next && `next: ${oneLine(next.text, 160)}`,
    files.length > 0 && `edited ${listSome(files, 3)}`,
  ];
  const isNameless = !goalOf(thread) && !writtenSummary(thread) && files.length > 0;
  const name = isNameless ? `edits to ${listSome(files, 3)}` : oneLine(titleOf(thread), 100);
  const text = isUnrelated
    ? `${label}, apart from this request: ${name}`
    : [`${label}: ${oneLine(titleOf(thread), 120)}${whereAndWhen(thread)}`, ...details].filter(Boolean).join("; ");
  return {
    ...workLine("work", `${text} [${basisOf(thread)}]`, basisOf(thread), priority),
    id: isUnrelated ? undefined : idOf(thread),
  };
}
