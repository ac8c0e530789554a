import type { Basis } from "../../../memory/record.ts";
import type { Store } from "../../../memory/store.ts";
import { count, listSome, oneLine } from "../../../project/text.ts";
import { couldNotTell, type Doubt, type Validation } from "../../../work/checks/validation.ts";
import { doubtsIn, missingValidation, topicOfGap } from "../../../work/gaps.ts";
import { editedIn, type Thread } from "../../../work/threads.ts";
import type { Candidate } from "../../candidate.ts";
import type { CandidateKind } from "../../kinds.ts";

const MOST = { verified: 3, failing: 2, stale: 2, unknown: 1, doubts: 3 };

function quoted(command: string): string {
  return `\`${oneLine(command, 160)}\``;
}

/** The label of a line about a check says how it is known. */
function checkLine(kind: CandidateKind, body: string, basis: Basis = "observed"): Candidate {
  return { kind, body, basis, attribution: "" };
}

export function doubtLine({ verdict, text, command }: Doubt): Candidate {
  const line = { ...checkLine("doubt", text, "claimed"), subject: command };
  return verdict === "unproven"
    ? { ...line, label: "Unproven" }
    : { ...line, label: "Contradicted", state: "contradicted" };
}

function runLine(run: Validation): Candidate {
  const { state, command, outdated, changed, skipped } = run;
  const subject = command;
  if (state === "unknown") return { ...checkLine("unproven", couldNotTell(run)), subject };
  if (state === "verified") {
    const left = skipped ? ` (${count(skipped, "test")} skipped)` : "";
    return { ...checkLine("verified", `${quoted(command)} passed on this code${left}`), subject };
  }
  if (state === "failing") {
    const when = outdated ? "before the last edit and has not run since" : "when it last ran";
    return { ...checkLine("failing", `${quoted(command)} failed ${when}`), subject };
  }
  const body = `${quoted(command)} last ran before ${listSome(changed, 3) || "the code"} changed`;
  return { ...checkLine("unproven", body), label: "Stale", state: "stale", subject };
}

/** Passes that we have only from a transcript or from another clone. */
function hearsayOf({ episodes, handoff }: Thread): { commands: string[]; where: string; basis: Basis } {
  const last = episodes.at(-1);
  if (!last) return { commands: handoff?.passed ?? [], where: "for the handoff's author", basis: "claimed" };
  const commands = last.origin === "imported" ? last.passed.map(({ command }) => command) : [];
  return { commands, where: "in an imported session", basis: "observed" };
}

/** What is known to hold on this code, and what is only said to. `thread` is the work at hand. */
export function checkLines(store: Store, known: Validation[], threads: Thread[], thread?: Thread): Candidate[] {
  // A failure or a stale pass is news only until other work has come after it. The widest checks say the most.
  const since = (thread ?? threads[0])?.episodes[0]?.startedAt ?? "";
  const runs = (state: keyof typeof MOST): Validation[] =>
    known
      .filter((run) => run.state === state && (state === "verified" || run.at >= since))
      // Only a pass can go stale. A check that could not even start is a trap, and is told as one.
      .filter((run) => state !== "stale" || run.outcome === "passed")
      .sort((a, b) => Number(a.narrow) - Number(b.narrow))
      .slice(0, MOST[state]);
  const doubts = threads.flatMap((one) => doubtsIn(store, one, known)).slice(0, MOST.doubts);
  const lines = [...runs("verified").map(runLine), ...doubts.map(doubtLine)];
  const isUnsaid = (command: string): boolean => !lines.some(({ subject }) => subject === command);
  lines.push(...[...runs("failing"), ...runs("stale")].filter(({ command }) => isUnsaid(command)).map(runLine));
  const missing = thread && missingValidation(store, editedIn(thread), known);
  // A doubt is worth a line for the check that the work calls for or, with no work at hand, when nothing else is known.
  const doubted = missing ? missing.latest : lines.length === 0 && runs("unknown")[0];
  if (doubted && doubted.state === "unknown" && isUnsaid(doubted.command)) lines.push(runLine(doubted));
  if (!thread) return lines;

  const { commands, where, basis } = hearsayOf(thread);
  const hearsay = commands.filter(isUnsaid);
  const heard = listSome(hearsay.map(quoted), MOST.verified);
  if (heard) lines.push(checkLine("unproven", `${heard} succeeded ${where}, but not yet on this code`, basis));
  const unrun = missing && missing.latest?.state !== "unknown" && missing.command;
  const isFailing = known.some((run) => run.state === "failing" && run.at >= since);
  if (unrun && isUnsaid(unrun) && !hearsay.includes(unrun) && !isFailing) {
    lines.push({ ...checkLine("unproven", `${quoted(unrun)} has not run on this code`), subject: unrun });
  }
  // Where the runs are known, what the handoff says of them has been worked out afresh.
  const hasRuns = thread.episodes.length + known.length > 0;
  const isAfresh = (gap: string): boolean =>
    ({ claim: hasRuns || doubts.length > 0, validation: hasRuns, other: false })[topicOfGap(gap)];
  const gaps = thread.handoff?.gaps.filter((gap) => !isAfresh(gap)).join("; ");
  return gaps ? [...lines, { ...checkLine("unproven", gaps, "claimed"), label: "Gaps at handoff" }] : lines;
}
