import { hostTitle } from "../../../hosts/names.ts";
import type { Basis } from "../../../memory/record.ts";
import { dayOf } from "../../../project/dates.ts";
import { fingerprint, listSome, oneLine } from "../../../project/text.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { openSteps } from "../../../work/episode.ts";
import { isOpen } from "../../../work/tasks.ts";
import { editedIn, goalOf, hasUncommitted, type Thread } from "../../../work/threads.ts";
import { subjectOf } from "../../../work/words/goal.ts";
import type { Line, Section } from "../../line.ts";

export function workLine(section: Section, text: string, basis: Basis, priority: number): Line {
  return { section, text, basis, state: "current", priority };
}

function titleOf(thread: Thread): string {
  return oneLine(goalOf(thread) ?? thread.handoff?.summary ?? "work with no stated goal", 240);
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

/** The next action, from whichever of the task, the handoff and the agent's plan spoke last. */
export function nextOf({ task, handoff, episodes }: Thread): { text: string; basis: Basis } | undefined {
  if (task && !isOpen(task)) return undefined;
  const last = episodes.at(-1);
  const steps = (list: string[]): string | undefined =>
    list.length > 0
      ? list
          .slice(0, 4)
          .map((step) => oneLine(step, 100))
          .join("; then ") + (list.length > 4 ? ` (${list.length - 4} more steps)` : "")
      : undefined;
  const said = [
    task && { text: task.next, basis: task.basis, at: task.updated },
    handoff && { text: handoff.next ?? steps(handoff.steps), basis: handoff.basis, at: handoff.created },
    // What an agent says as it signs off only repeats the handoff that it has just written.
    last &&
      !(handoff?.next && handoff.session === last.session && last.plan.length === 0) && {
        text: steps(openSteps(last.plan)) ?? last.next,
        basis: "claimed" as const,
        at: last.lastAt,
      },
  ].flatMap((entry) => (typeof entry === "object" && entry.text ? { ...entry, text: entry.text } : []));
  const [latest, earlier] = said.sort((a, b) => (a.at < b.at ? 1 : -1));
  if (!latest) return undefined;
  // An action that was written down on purpose is not lost to a later to-do list.
  const isWritten = earlier && latest.at === last?.lastAt && earlier.text !== latest.text;
  const isOvertaken = last && last.startedAt > latest.at && last.edited.length + last.noticed.length > 0;
  const note = isWritten ? `; noted before: ${earlier.text}` : isOvertaken ? " (noted before the latest edits)" : "";
  return { text: latest.text + note, basis: latest.basis };
}

/** All that is known about the work at hand. */
export function threadLines(thread: Thread, tree: TreeNow): Line[] {
  const { task, handoff, episodes } = thread;
  const last = episodes.at(-1);
  const notes = task ?? handoff;
  const noted = notes?.basis ?? "claimed";
  const next = nextOf(thread);
  const edited = editedIn(thread);
  const listed = [...new Set([...(task?.files ?? []), ...(handoff?.files ?? [])])].filter(
    (path) => !edited.includes(path),
  );
  const said = !handoff || (last && last.session !== handoff.session) ? last?.closingWords : undefined;
  const line = (section: Section, label: string, text: string | undefined, basis: Basis, priority: number): Line[] =>
    text
      ? [
          workLine(
            section,
            `${label}: ${oneLine(text, 600)}${basis === "observed" ? "" : ` [${basis}]`}`,
            basis,
            priority,
          ),
        ]
      : [];
  const done = last?.plan.flatMap(({ status, text }) => (status === "done" && text ? oneLine(text, 60) : [])) ?? [];
  return [
    line("work", labelOf(thread, tree), titleOf(thread) + whereAndWhen(thread), basisOf(thread), 99).map((first) => ({
      ...first,
      id: idOf(thread),
    })),
    line("work", "Latest request", last?.asked ?? last?.followUp, "user", 88),
    line(
      "work",
      "Handoff",
      goalOf(thread) && goalOf(thread) !== handoff?.summary ? handoff?.summary : undefined,
      handoff?.basis ?? noted,
      94,
    ),
    line("work", "Edited", listSome(edited, 8), "observed", 95),
    line("work", "Files", listSome(listed, 8), noted, 86),
    line("work", "Steps done", listSome(done.reverse(), 4), "claimed", 55),
    line("work", "Hypothesis", notes?.hypothesis, noted, 87),
    line("work", "Ruled out", notes?.discarded.slice(-5).join("; "), noted, 87),
    line("work", "Risks", notes?.risks.slice(-4).join("; "), noted, 80),
    line("work", "Last said", said && subjectOf(said).length > 2 ? oneLine(said, 240) : undefined, "claimed", 50),
    line("next", "Next", next?.text, next?.basis ?? noted, 97),
    line("next", "Open questions", notes?.questions.slice(-4).join("; "), noted, 80),
  ].flat();
}

/** Other work, in one line. What has nothing to do with the request is only named. */
export function otherWorkLine(thread: Thread, isUnrelated: boolean, priority: number): Line {
  const label = thread.task?.status === "paused" ? "Paused" : thread.open ? "Also open" : "Also recent";
  const summary = goalOf(thread) && thread.handoff?.summary !== goalOf(thread) && thread.handoff?.summary;
  const next = nextOf(thread);
  const files = editedIn(thread);
  const details = [
    summary && oneLine(summary, 120),
    next && `next: ${oneLine(next.text, 160)}`,
    files.length > 0 && `edited ${listSome(files, 3)}`,
  ];
  const text = isUnrelated
    ? `${label}, apart from this request: ${oneLine(titleOf(thread), 100)}`
    : [`${label}: ${oneLine(titleOf(thread), 120)}${whereAndWhen(thread)}`, ...details].filter(Boolean).join("; ");
  return {
    ...workLine("work", `${text} [${basisOf(thread)}]`, basisOf(thread), priority),
    id: isUnrelated ? undefined : idOf(thread),
  };
}
