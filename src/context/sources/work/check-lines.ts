import type { Store } from "../../../memory/store.ts";
import { listSome, oneLine } from "../../../project/text.ts";
import type { Doubt, Validation } from "../../../work/checks/validation.ts";
import { doubtsIn, missingValidation } from "../../../work/gaps.ts";
import { editedIn, type Thread } from "../../../work/threads.ts";
import type { Line } from "../../line.ts";
import { workLine } from "./thread-lines.ts";

const MOST = { verified: 3, failing: 2, stale: 2, doubts: 3 };

function quoted({ command }: { command: string }): string {
  return `\`${oneLine(command, 160)}\``;
}

export function doubtLine({ verdict, text }: Doubt): Line {
  const line = workLine("unproven", `${verdict === "unproven" ? "Unproven" : "Contradicted"}: ${text}`, "claimed", 93);
  return verdict === "unproven" ? line : { ...line, state: "contradicted" };
}

function staleLine(run: Validation): Line {
  const what = run.changed.length > 0 ? listSome(run.changed, 3) : "the code";
  return {
    ...workLine("unproven", `Stale: ${quoted(run)} last ran before ${what} changed`, "observed", 82),
    state: "stale",
  };
}

/** What is known to hold on this code, and what is only said to. `thread` is the work at hand. */
export function checkLines(store: Store, known: Validation[], threads: Thread[], thread?: Thread): Line[] {
  // The widest checks say the most.
  const inState = (state: Validation["state"]): Validation[] =>
    known.filter((run) => run.state === state).sort((a, b) => Number(a.narrow) - Number(b.narrow));
  const lines = [
    ...inState("verified")
      .slice(0, MOST.verified)
      .map((run) => workLine("verified", `Verified: ${quoted(run)} passed on this code`, "observed", 92)),
    ...threads
      .flatMap((one) => doubtsIn(store, one, known))
      .slice(0, MOST.doubts)
      .map(doubtLine),
  ];
  const add = (command: string, line: Line): void => {
    if (!lines.some(({ text }) => text.includes(quoted({ command })))) lines.push(line);
  };

  // A failure or a stale pass is news only until other work has come after it.
  const since = thread?.episodes[0]?.startedAt ?? threads[0]?.episodes[0]?.startedAt ?? "";
  for (const run of inState("failing")
    .filter(({ at }) => at >= since)
    .slice(0, MOST.failing)) {
    const when = run.outdated ? "before the last edit and has not run since" : "when it last ran";
    add(run.command, workLine("unproven", `Failing: ${quoted(run)} failed ${when}`, "observed", 89));
  }
  for (const run of inState("stale")
    .filter(({ at }) => at >= since)
    .slice(0, MOST.stale))
    add(run.command, staleLine(run));
  if (!thread) return lines;

  const last = thread.episodes.at(-1);
  const elsewhere =
    last?.origin === "imported" ? last.passed.map(({ command }) => command) : last ? [] : thread.handoff?.passed;
  for (const command of elsewhere?.slice(0, MOST.verified) ?? []) {
    const [where, basis] = last
      ? (["in an imported session", "observed"] as const)
      : (["for the handoff's author", "claimed"] as const);
    add(
      command,
      workLine(
        "unproven",
        `Unproven: ${quoted({ command })} succeeded ${where}, but was not seen on this code`,
        basis,
        78,
      ),
    );
  }
  const missing = missingValidation(store, editedIn(thread), known);
  if (missing)
    add(
      missing,
      workLine("unproven", `Unproven: ${quoted({ command: missing })} has not passed on this code`, "observed", 78),
    );
  // Here the runs are known, so what the handoff says of them has been worked out afresh.
  const gaps = thread.handoff?.gaps.filter(
    (gap) => !/^(?:validation|unproven|contradicted)/.test(gap) || (!last && known.length === 0),
  );
  if (gaps?.length) lines.push(workLine("unproven", `Gaps at handoff: ${gaps.join("; ")}`, "claimed", 72));
  return lines;
}
