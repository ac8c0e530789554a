import { composeBrief } from "../../context/brief.ts";
import { countTokens, type Line } from "../../context/budget.ts";
import type { Section } from "../../context/kinds.ts";
import { timesUsed } from "../../context/told.ts";
import { failureIdOf } from "../../failures/records.ts";
import { findFailure } from "../../failures/tables.ts";
import { prepareMap } from "../../lifecycle/map.ts";
import { treeNow } from "../../lifecycle/tree-now.ts";
import type { Basis } from "../../memory/record.ts";
import { brokenRecords, findRecord } from "../../memory/records.ts";
import type { Store } from "../../memory/store.ts";
import { count, oneLine } from "../../project/text.ts";
import { howOften } from "../../report/labels.ts";
import { findRemark } from "../../statements/remarks/table.ts";
import { fileName, type Link, linkTo } from "./links.ts";
import { memoryView } from "./memory.ts";

export interface ExplainedLine extends Pick<Line, "section" | "text" | "priority"> {
  tokens: number;
  why: string;
  link?: Link;
}

export interface NowView {
  text: string;
  tokens: number;
  budget: number;
  kept: ExplainedLine[];
  /** Candidates for which the budget had no room, the nearest miss first. */
  dropped: ExplainedLine[];
  /** The newest records that are no longer in force. */
  withheld: { id: string; text: string; why: string }[];
  /** Records in force that were not candidates. */
  unlisted: number;
  broken: { file: string; problem: string }[];
}

const MOST_WITHHELD = 5;

const WHY_OF_WORK: Record<Basis, string> = {
  user: "What was asked for, so that the work can go on",
  observed: "Seen to happen in the work so far",
  claimed: "An agent's own account of the work, which nothing has checked",
  inferred: "Derived from the work so far",
};

const WHY_OF_SECTION: Record<Exclude<Section, "work">, string> = {
  next: "Says what that work has left to do",
  verified: "A check was seen to pass",
  unproven: "No passing run covers the code as it is now",
  avoid: "Likely to catch the next agent too",
  knowledge: "Holds for this project",
  skills: "A skill that is in use",
  contract: "There is evidence of a route for this task",
  map: "The files that best match the task",
  warnings: "Something needs attention",
};

function whyOffered(store: Store, { id, section, basis, state }: Line): string {
  const record = id === undefined ? undefined : findRecord(store, id);
  if (record?.pinned) return "Pinned, so it comes first";
  if (id && findRemark(store, id)) return "It came up in an earlier session on this subject";
  const failure = record && findFailure(store, failureIdOf(record));
  if (failure) return `Failed ${howOften(failure.occurrences, failure.sessions)}, and is likely to fail again`;
  if (section === "work") return WHY_OF_WORK[basis];
  if (section === "avoid" && basis !== "observed")
    return basis === "user" ? "A person ruled it out" : "A rule of this project";
  if (!record || section !== "knowledge") return WHY_OF_SECTION[section];
  const uses = timesUsed(store, record.id);
  const reasons = [
    state === "stale" ? `A stale ${record.kind}, so it ranks lower` : `A ${record.kind} in force`,
    uses > 0 && `has matched an agent's work ${count(uses, "time")}`,
    record.origin.startsWith("library:") && "a library ranks below the project",
  ];
  return reasons.filter(Boolean).join("; ");
}

function explain(store: Store, line: Line, why: (tokens: number) => string): ExplainedLine {
  const { section, text, priority, id } = line;
  // A line also pays for its line break.
  const tokens = countTokens(text) + 1;
  const link = id === undefined ? undefined : linkTo(store, id);
  return { section, text, priority: Math.round(priority), tokens, why: why(tokens), link };
}

function withheldRecords(store: Store): NowView["withheld"] {
  return (["superseded", "archived"] as const)
    .flatMap((state) => memoryView(store, { state, limit: MOST_WITHHELD }).records)
    .map(({ id, text, reason }) => ({ id, text: oneLine(text), why: reason ? `Superseded: ${reason}` : "Archived" }));
}

/** The brief that the next agent gets, with the reason for each line that is in it or is not. */
export async function nowView(store: Store, options: { task?: string; budget?: number }): Promise<NowView> {
  const { task, budget = store.config.budgets.brief } = options;
  if (task) await prepareMap(store);
  const { text, tokens, kept, dropped, omitted } = composeBrief(
    store,
    { task, ...treeNow(store) },
    { budgetTokens: budget },
  );
  const noRoom = (needed: number): string => `No room for its ${needed} tokens after the lines that rank higher`;
  return {
    text,
    tokens,
    budget,
    kept: kept.map((line) => explain(store, line, () => whyOffered(store, line))),
    dropped: dropped.toSorted((a, b) => b.priority - a.priority).map((line) => explain(store, line, noRoom)),
    withheld: withheldRecords(store),
    unlisted: omitted - dropped.length,
    broken: brokenRecords(store).map(({ file, problem }) => ({ file: fileName(store, file), problem })),
  };
}
