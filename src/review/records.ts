// Suggested records: agents are not told them until they are said again or kept.
import { redactionNotice } from "../journal/redact.ts";
import { accept, share } from "../memory/curate.ts";
import { editText, makeGlobal } from "../memory/edit.ts";
import type { MemoryRecord, Moment, StoredRecord } from "../memory/record.ts";
import { loadRecords, recordsByKeys } from "../memory/records.ts";
import { saveRecord } from "../memory/save.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { CarryoverError } from "../project/errors.ts";
import { shortPath } from "../project/paths.ts";
import { oneLine } from "../project/text.ts";
import { acceptRule } from "../rules/acceptance.ts";
import { whyOnlyAdvises } from "../rules/power.ts";
import { proveRules } from "../rules/prove.ts";
import { isRule } from "../rules/rule.ts";
import { reasonsToReview } from "../safety/hazards.ts";
import { reject } from "../statements/rejected.ts";
import { isForOneWork } from "../work/constraints.ts";
import { type Choice, type Decision, type Pending, suggestionOf } from "./suggestion.ts";

const TOLD: Record<Moment, string> = {
  start: "at the start of each session",
  commit: "before a commit",
  push: "before a push",
  pr: "before a pull request",
  finish: "before they finish",
  subject: "when its subject comes up",
};

export function toldWhen({ when = ["start", "subject"], enforce }: Pick<MemoryRecord, "when" | "enforce">): string {
  const moments = new Intl.ListFormat("en").format(when.map((moment) => TOLD[moment]));
  return `Agents are told it ${moments}.${enforce ? " Its rule may stop them once." : ""}`;
}

/** What a rule does once the user has stood by it. Its proof may still hold it back. */
export function acceptAsRule(store: Store, record: StoredRecord): string[] {
  if (!isRule(record)) return [];
  acceptRule(store, record);
  proveRules(store, [record]);
  const onlyAdvises = whyOnlyAdvises(store, record);
  return [onlyAdvises ? `Its rule only advises, because ${onlyAdvises.reason}.` : "Its rule now stops an action once."];
}

export function decideOnRecord(store: Store, suggested: StoredRecord, decision: Decision): string[] {
  const notes: (string | false | undefined)[] = [];
  if (decision.choice === "reword" && !decision.text.trim())
    throw new CarryoverError("USAGE", "A record needs some text.");
  // What recurs has no file until now.
  if (!suggested.file && suggested.suggested) saveRecord(store, suggested, { scope: suggested.scope });
  if (decision.choice === "reject") {
    reject(store, suggested);
    return [];
  }
  if (decision.choice === "reword") {
    const { enforce } = editText(store, suggested, decision.text);
    notes.push(redactionNotice(decision.text), suggested.enforce && !enforce && "Its rule went with the old wording.");
  }
  let record = accept(store, suggested.id);
  if (decision.choice === "global") record = makeGlobal(store, record);
  if (decision.choice === "share")
    notes.push(...share(store, [record.id]).map(({ file }) => `Commit ${shortPath(file)}.`));
  return [...notes.filter((note) => typeof note === "string"), ...acceptAsRule(store, record)];
}

/** A record about this project's files or checks means nothing in another, and a global one is no team's. */
export function choicesFor({ paths, scope, enforce }: StoredRecord): Choice[] {
  if (scope === "global") return ["keep", "reword", "reject"];
  const isForAnyProject = paths.length === 0 && !(enforce && "passes" in enforce);
  return ["keep", "reword", "share", ...(isForAnyProject ? (["global"] as const) : []), "reject"];
}

function whySuggested({ basis, source, extra, text, scope }: StoredRecord): string {
  if (extra.review !== "needed") return "It may have been meant for one task, or a program may have sent it.";
  const hazards = reasonsToReview(text);
  if (hazards.length > 0) return `Read it with care: it ${hazards.join(" and ")}.`;
  if (basis !== "user") return "An agent's finding, which may repeat text that it only read.";
  const writer = source?.by === "agent" ? "An agent" : "A model";
  const reach = scope === "global" ? ", for all your projects" : "";
  return `${writer} put your words this way${reach}. Check that it is what you meant.`;
}

export function isSuggestion(store: Store, record: StoredRecord): boolean {
  const isOurs = record.origin === "here" && !record.shared;
  return isOurs && !isForOneWork(record) && standingOf(store, record).state === "suggested";
}

export function suggestedRecords(store: Store): StoredRecord[] {
  return [...recordsByKeys(store, ["suggested"])].filter((record) => isSuggestion(store, record));
}

export function pendingRecords(store: Store): Pending[] {
  const records = suggestedRecords(store);
  proveRules(store, records.filter(isRule));
  return records.map((record) => {
    const replaced = [...loadRecords(store, record.supersedes)].map(
      ({ text }) => `It replaces "${oneLine(text, 200)}".`,
    );
    return {
      ...suggestionOf(store, record),
      why: whySuggested(record),
      effect: [toldWhen(record), ...replaced].join(" "),
      choices: choicesFor(record),
      decide: (decision) => decideOnRecord(store, record, decision),
    };
  });
}
