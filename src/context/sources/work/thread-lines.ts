import { hostTitle } from "../../../hosts/names.ts";
import type { Basis } from "../../../memory/record.ts";
import { dayOf } from "../../../project/dates.ts";
import { fingerprint, listSome, oneLine } from "../../../project/text.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { filesSummary } from "../../../work/handoffs.ts";
import { nextAction } from "../../../work/next-action.ts";
import { editedIn, goalOf, hasUncommitted, isClosed, type Thread } from "../../../work/threads.ts";
import type { Candidate } from "../../candidate.ts";
import type { CandidateKind } from "../../kinds.ts";

/** Closing words shorter than this only say "done". */
const LEAST_SAID = 24;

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

/** Without a text there is no line. */
function labelled(kind: CandidateKind, label: string, text: string | undefined, basis: Basis): Candidate[] {
  return text ? [{ kind, label, body: oneLine(text, 600), basis }] : [];
}

/** All that is known about the work at hand. */
export function threadLines(thread: Thread, tree: TreeNow): Candidate[] {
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
  const title = labelled("work", labelOf(thread, tree), titleOf(thread) + whereAndWhen(thread), basisOf(thread));
  return [
    title.map((line) => ({ ...line, id: idOf(thread) })),
    labelled("progress", "Latest request", request === goalOf(thread) ? undefined : request, "user"),
    labelled("progress", "Handoff", summaryOf(thread), handoff?.basis ?? noted),
    labelled("progress", "Edited", listSome(edited, 8), "observed"),
    labelled("progress", "Files", listSome([...listed], 8), noted),
    labelled("aside", "Steps done", done.slice(-4).join("; "), "claimed"),
    labelled("progress", "Hypothesis", notes?.hypothesis, noted),
    labelled("progress", "Ruled out", notes?.discarded.slice(-5).join("; "), noted),
    labelled("progress", "Risks", notes?.risks.slice(-4).join("; "), noted),
    labelled("aside", "Last said", said.length >= LEAST_SAID ? oneLine(said, 240) : undefined, "claimed"),
    labelled("next", "Next", next?.text, next?.basis ?? noted),
    labelled("next", "Open questions", notes?.questions.slice(-4).join("; "), noted),
  ].flat();
}

/** Other work, in one line. What has nothing to do with the request is only named. */
export function otherWorkLine(thread: Thread, isUnrelated: boolean): Candidate {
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
  const body = isUnrelated
    ? name
    : [`${oneLine(titleOf(thread), 120)}${whereAndWhen(thread)}`, ...details].filter(Boolean).join("; ");
  return {
    kind: "other-work",
    label: isUnrelated ? `${label}, apart from this request` : label,
    body,
    basis: basisOf(thread),
    at: thread.lastAt,
    id: isUnrelated ? undefined : idOf(thread),
  };
}
