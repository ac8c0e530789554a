import { hostTitle } from "../../../hosts/names.ts";
import type { Basis } from "../../../memory/record.ts";
import { recordsByKeys } from "../../../memory/records.ts";
import { isInForce, standingOf } from "../../../memory/state.ts";
import type { Store } from "../../../memory/store.ts";
import { dayOf } from "../../../project/dates.ts";
import { fingerprint, listSome, oneLine } from "../../../project/text.ts";
import { isInquiry } from "../../../text/prose.ts";
import type { TreeNow } from "../../../work/checks/validation.ts";
import { filesSummary } from "../../../work/handoffs.ts";
import { nextAction } from "../../../work/next-action.ts";
import { mainRequest } from "../../../work/requests.ts";
import { editedIn, goalOf, hasUncommitted, isClosed, type Thread } from "../../../work/threads.ts";
import { mainEpisode, titleOf } from "../../../work/titles.ts";
import { topicOf } from "../../../work/words/goal.ts";
import type { Candidate } from "../../candidate.ts";
import type { CandidateKind } from "../../kinds.ts";

/** Closing words shorter than this only say "done". */
const LEAST_SAID = 24;

/** A summary that only lists files says nothing that the line of files does not. */
function writtenSummary({ handoff }: Thread): string | undefined {
  return handoff && handoff.summary !== filesSummary(handoff.files) ? handoff.summary : undefined;
}

export function nameOf(thread: Thread, length = 240): string {
  const files = editedIn(thread);
  const unnamed = files.length > 0 ? `edits to ${listSome(files, 3)}` : "work with no stated goal";
  return oneLine(goalOf(thread) ?? writtenSummary(thread) ?? unnamed, length);
}

/** Work that a brief has described is not described again when a prompt names it. */
export function idOf({ task, handoff, episodes }: Thread): string {
  const last = episodes.at(-1);
  return `work:${fingerprint(task?.id ?? (last ? `${last.session}/${last.number}` : (handoff?.id ?? "")))}`;
}

/** Its request may be news even to a session that has heard of the work. */
export function requestIdOf(thread: Thread): string {
  return `${idOf(thread)}:asked`;
}

function basisOf({ task, handoff, episodes }: Thread): Basis {
  if (task || handoff?.goal) return task?.basis ?? handoff?.basis ?? "claimed";
  return titleOf(episodes)?.basis ?? handoff?.basis ?? "observed";
}

/** "(branch cart-qty, PR #212, Codex, 2026-03-04)". */
function whereAndWhen({ task, handoff, episodes, lastAt }: Thread): string {
  const last = episodes.at(-1);
  const branch = last?.branch ?? task?.branch ?? handoff?.branch;
  const host = last?.host ?? handoff?.host;
  const number = episodes.findLast(({ pullRequest }) => pullRequest?.number)?.pullRequest?.number;
  const parts = [task && `task ${task.id}`, branch && `branch ${branch}`, number && `PR #${number}`];
  const isTeams = !last && handoff?.origin === "team";
  const known = [...parts, host && hostTitle(host), dayOf(lastAt), isTeams && "from the team"].filter(Boolean);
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
  return text ? [{ kind, label, body: text, basis }] : [];
}

/** Whether all of these words became a record that every brief tells. */
type IsKept = (words: string) => boolean;

function keptWordsOf(store: Store, { episodes }: Thread): IsKept {
  const keys = episodes.map(({ session }) => `said-in:${session}`);
  const quotes = [...recordsByKeys(store, keys)]
    .filter((record) => !record.when && isInForce(standingOf(store, record)))
    .flatMap((record) => record.quotes ?? []);
  // What is left is a lead-in such as "no, wait".
  return (words) => quotes.some(({ text }) => words.includes(text) && topicOf(words.replace(text, "")).length === 0);
}

/** A request from the first sentence that its title does not give in full. */
function beyondTitle(whole: string, title: string): string {
  if (whole === title) return "";
  const told = (title.endsWith("…") ? /^.*[.!?:] /.exec(title)?.[0] : `${title} `) ?? "";
  const rest = whole.slice(told.length);
  // A list stays in one piece.
  return told && whole.startsWith(told) && !told.includes(": - ") ? `… ${rest}` : whole;
}

/** For work that is told in one line: what its request goes on to say after the words of its title. */
export function restOfRequest(thread: Thread): string {
  const main = mainEpisode(thread.episodes);
  if (main?.account?.asked) return main.account.asked;
  const request = mainRequest(main?.requests ?? []);
  if (!request || request.isPlan) return "";
  const title = nameOf(thread, 160).replace(/ \S*…$/, "");
  const at = request.whole.indexOf(title);
  return at < 0 ? request.whole : request.whole.slice(at + title.length).replace(/^\s*(?=\S)/, "… ");
}

/** The main request in full, then the latest. Those in between are corrections and additions, so they follow the first. */
function requestLines(thread: Thread, isKept: IsKept): Candidate[] {
  const { episodes } = thread;
  const main = mainEpisode(episodes);
  const first = main && mainRequest(main.requests);
  const all = [...episodes.flatMap(({ requests }) => requests), episodes.at(-1)?.asked ?? []].flat();
  const reasons = episodes.flatMap(({ rejected }) => rejected.map(({ why }) => why));
  const later = all
    .slice(first ? all.indexOf(first) + 1 : 0)
    .filter(({ line, whole }) => line !== first?.line && !isKept(whole) && !reasons.includes(whole))
    // A question that has had its answer asks nothing of a successor.
    .filter((request) => request === episodes.at(-1)?.asked || !isInquiry(request.line));
  const between = later.slice(-3, -1).map(({ line }) => line);
  const latest = later.at(-1);
  const isCarriedOut = first?.isPlan && !thread.open;
  const opening = first && !isCarriedOut ? beyondTitle(first.whole, nameOf(thread)) : "";
  const asked = main?.account?.asked
    ? labelled("progress", "Asked", main.account.asked, "inferred")
    : labelled("progress", "Asked", [opening, ...between].filter(Boolean).join(" Then: "), "user");
  return [
    ...asked.map((line) => ({ ...line, id: requestIdOf(thread) })),
    ...labelled(
      "progress",
      "Latest request",
      latest && oneLine(latest.isPlan ? `${latest.line}: ${latest.whole}` : latest.whole, 500),
      "user",
    ),
  ];
}

/** What the reader says was turned down covers the refusals and reverts that were seen. */
function rejectedIn({ episodes }: Thread, isKept?: IsKept): string[] {
  return episodes.flatMap(({ account, rejected }) =>
    account?.rejected.length
      ? account.rejected
      : rejected.map(({ what, why }) => (why && !isKept?.(why) ? `${what} ("${why}")` : what)),
  );
}

/** All that a successor needs of work that is not finished. */
export function threadLines(store: Store, thread: Thread, tree: TreeNow): Candidate[] {
  const isKept = keptWordsOf(store, thread);
  const { task, handoff, episodes } = thread;
  const last = episodes.at(-1);
  const notes = isClosed(thread) ? undefined : (task ?? handoff);
  const noted = notes?.basis ?? "claimed";
  const next = nextAction(thread);
  const edited = editedIn(thread);
  const listed = new Set([...(task?.files ?? []), ...(handoff?.files ?? [])].filter((path) => !edited.includes(path)));
  const steps = last?.plan.flatMap(({ status, text }) => (status === "done" && text ? oneLine(text, 60) : [])) ?? [];
  const said = (last?.session !== handoff?.session && !last?.account?.done && last?.closingWords) || "";
  // Of a plan that was carried out, the closing words only list the changes again.
  const isTold = said.length >= LEAST_SAID && (thread.open || !last?.written);
  const isRead = episodes.some(({ account }) => account?.rejected.length);
  const title = labelled("work", labelOf(thread, tree), nameOf(thread) + whereAndWhen(thread), basisOf(thread));
  return [
    title.map((line) => ({ ...line, id: idOf(thread) })),
    requestLines(thread, isKept),
    labelled("progress", "Handoff", oneLine(summaryOf(thread) ?? "", 600), handoff?.basis ?? noted),
    labelled("progress", "Done", last?.account?.done, "inferred"),
    labelled("progress", "Edited", listSome(edited, 8), "observed"),
    labelled("progress", "Files", listSome([...listed], 8), noted),
    labelled("aside", "Steps done", next && last?.midTurn ? steps.slice(-4).join("; ") : "", "claimed"),
    labelled("progress", "Rejected", rejectedIn(thread, isKept).slice(-3).join("; "), isRead ? "inferred" : "observed"),
    labelled("progress", "Blocked by", last?.blocker, "observed"),
    labelled("progress", "Hypothesis", notes?.hypothesis, noted),
    labelled("progress", "Ruled out", notes?.discarded.slice(-5).join("; "), noted),
    labelled("progress", "Risks", notes?.risks.slice(-4).join("; "), noted),
    labelled("aside", "Last said", isTold ? oneLine(said, 240) : undefined, "claimed"),
    labelled("next", "Next", next?.text, next?.basis ?? noted),
    labelled("next", "Open questions", notes?.questions.slice(-4).join("; "), noted),
  ].flat();
}

/** A piece of work in one line. */
export function workLine(thread: Thread, label: string, more: readonly string[] = []): Candidate {
  const summary = summaryOf(thread) ?? thread.episodes.at(-1)?.account?.done;
  const next = thread.open || thread.task ? nextAction(thread) : undefined;
  const files = goalOf(thread) || writtenSummary(thread) ? editedIn(thread) : [];
  const rejected = rejectedIn(thread).at(-1);
  // A commit's subject says what was done. Without one, only the closing words say where the work stands.
  const { closingWords = "", committed } = thread.episodes.at(-1) ?? {};
  const said = !summary && !committed && closingWords.length >= LEAST_SAID && closingWords;
  const details = [
    summary && oneLine(summary, 160),
    next && `next: ${oneLine(next.text, 160)}`,
    files.length > 0 && `edited ${listSome(files, 3)}`,
    said && `last said: ${oneLine(said, 200)}`,
    rejected && `rejected: ${rejected}`,
  ];
  const body = [nameOf(thread, 160) + whereAndWhen(thread), ...details, ...more].filter(Boolean).join("; ");
  return { kind: "other-work", label, body, basis: basisOf(thread), at: thread.lastAt, id: idOf(thread) };
}

/** Work other than that at hand. What has nothing to do with the request is only named. */
export function otherWorkLine(thread: Thread, isUnrelated: boolean): Candidate {
  const label = thread.task?.status === "paused" ? "Paused" : thread.open ? "Also open" : "Also recent";
  const line = workLine(thread, label);
  if (!isUnrelated) return line;
  return { ...line, label: `${label}, apart from this request`, body: nameOf(thread, 100), id: undefined };
}
