import type { Basis } from "../../../memory/record.ts";
import type { Store } from "../../../memory/store.ts";
import { listSome, oneLine } from "../../../project/text.ts";
import type { Doubt, Validation } from "../../../work/checks/validation.ts";
import { doubtsIn, missingValidation } from "../../../work/gaps.ts";
import { editedIn, type Thread } from "../../../work/threads.ts";
import type { Line } from "../../line.ts";
import { workLine } from "./thread-lines.ts";

const MOST = { verified: 3, failing: 2, stale: 2, doubts: 3 };

function quoted(command: string): string {
  return `\`${oneLine(command, 160)}\``;
}

export function doubtLine({ verdict, text }: Doubt): Line {
  const line = workLine("unproven", `${verdict === "unproven" ? "Unproven" : "Contradicted"}: ${text}`, "claimed", 93);
  return verdict === "unproven" ? line : { ...line, state: "contradicted" };
}

function runLine({ state, command, outdated, changed }: Validation): Line {
  if (state === "verified")
    return workLine("verified", `Verified: ${quoted(command)} passed on this code`, "observed", 92);
  if (state === "failing") {
    const when = outdated ? "before the last edit and has not run since" : "when it last ran";
    return workLine("unproven", `Failing: ${quoted(command)} failed ${when}`, "observed", 89);
  }
  const text = `Stale: ${quoted(command)} last ran before ${listSome(changed, 3) || "the code"} changed`;
  return { ...workLine("unproven", text, "observed", 82), state: "stale" };
}

/** Passes that we have only from a transcript or from another clone. */
function hearsayOf({ episodes, handoff }: Thread): { commands: string[]; where: string; basis: Basis } {
  const last = episodes.at(-1);
  if (!last) return { commands: handoff?.passed ?? [], where: "for the handoff's author", basis: "claimed" };
  const commands = last.origin === "imported" ? last.passed.map(({ command }) => command) : [];
  return { commands, where: "in an imported session", basis: "observed" };
}

/** What is known to hold on this code, and what is only said to. `thread` is the work at hand. */
export function checkLines(store: Store, known: Validation[], threads: Thread[], thread?: Thread): Line[] {
  // A failure or a stale pass is news only until other work has come after it. The widest checks say the most.
  const since = (thread ?? threads[0])?.episodes[0]?.startedAt ?? "";
  const runs = (state: keyof typeof MOST): Validation[] =>
    known
      .filter((run) => run.state === state && (state === "verified" || run.at >= since))
      .sort((a, b) => Number(a.narrow) - Number(b.narrow))
      .slice(0, MOST[state]);
  const doubts = threads.flatMap((one) => doubtsIn(store, one, known)).slice(0, MOST.doubts);
  const lines = [...runs("verified").map(runLine), ...doubts.map(doubtLine)];
  const isUnsaid = (command: string): boolean => !lines.some(({ text }) => text.includes(quoted(command)));
  lines.push(...[...runs("failing"), ...runs("stale")].filter(({ command }) => isUnsaid(command)).map(runLine));
  if (!thread) return lines;

  const { commands, where, basis } = hearsayOf(thread);
  const heard = listSome(commands.filter(isUnsaid).map(quoted), MOST.verified);
  if (heard)
    lines.push(workLine("unproven", `Unproven: ${heard} succeeded ${where}, but not yet on this code`, basis, 78));
  const missing = missingValidation(store, editedIn(thread), known);
  if (missing && isUnsaid(missing) && !known.some((run) => run.state === "failing" && run.at >= since)) {
    lines.push(workLine("unproven", `Unproven: ${quoted(missing)} has not run on this code`, "observed", 78));
  }
  // Where the runs are known, what the handoff says of them has been worked out afresh.
  const hasRuns = thread.episodes.length + known.length > 0;
  const isAfresh = (gap: string): boolean =>
    /^(?:unproven|contradicted)/.test(gap) ? hasRuns || doubts.length > 0 : gap.startsWith("validation") && hasRuns;
  const gaps = thread.handoff?.gaps.filter((gap) => !isAfresh(gap)).join("; ");
  return gaps ? [...lines, workLine("unproven", `Gaps at handoff: ${gaps}`, "claimed", 72)] : lines;
}
