import { shortText } from "../../evidence/episodes/sighting.ts";
import { type Exposure, exposuresOf } from "../../evidence/exposure.ts";
import type { Failure } from "../../failures/failure.ts";
import { eachLikelyFailure, isHeeded } from "../../failures/list.ts";
import { canBite, isRecordCauseGone, noteOffPath } from "../../failures/probe.ts";
import { reaches, walksInto } from "../../failures/reach.ts";
import { recognise } from "../../failures/recognise.ts";
import {
  failureIdOf,
  fixOf,
  isExempt,
  isOutweighed,
  isReworded,
  savedFailureRecords,
  savedRecordOf,
} from "../../failures/records.ts";
import { fixFor, withCurrentFix } from "../../failures/remedy.ts";
import { failuresByKeys } from "../../failures/tables.ts";
import { briefRank, isBeingRepaired, isKnownBad, isProven, isTrap, ONE_OFF } from "../../failures/traps.ts";
import { describeFailure, describeFix, describeRecognition, warningsOf } from "../../failures/wording.ts";
import type { CommandEvent } from "../../journal/event.ts";
import type { StoredRecord } from "../../memory/record.ts";
import { recordsByTriggers } from "../../memory/records.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { DAY_MS } from "../../project/dates.ts";
import { oneLine } from "../../project/text.ts";
import { countTokens } from "../budget.ts";
import type { BriefRequest, Line, Listener, PlannedCommand } from "../line.ts";
import { provenance } from "../record-line.ts";

export interface FailureLine extends Line {
  /** The fix that the text gives. */
  fix?: string;
}

const MOST = { likely: 5, oneOffs: 3, records: 5, candidates: 20, promptCharacters: 2_000 };

/** What the frames around a denial and around a note take of their budgets. */
const FRAME_TOKENS = { guard: 28, failure: 12 };

/** A trap that has not been seen to fail for this long only advises. */
const FRESH_DAYS = 30;

/** A failure goes by the id of its record, if it has one. */
function lineOf(id: string, text: string, priority: number, fix?: string): FailureLine {
  return { id, text, fix, section: "avoid", basis: "observed", state: "current", priority };
}

/** A replayed session's paths are relative to its own root. */
function rootOf(store: Store, listener?: Listener): string {
  return listener?.session.root ?? store.project.root;
}

function basisOf({ sessions }: Failure): string {
  return sessions > 1 ? `[observed, ${sessions} sessions]` : "[observed]";
}

/** The first of the texts that fits, since a line that does not fit is not said at all. */
function fitting(store: Store, moment: keyof typeof FRAME_TOKENS, texts: string[]): string {
  const room = store.config.budgets[moment] - FRAME_TOKENS[moment];
  return texts.find((text) => countTokens(text) <= room) ?? oneLine(texts.at(-1) ?? "", Math.max(room * 2, 20));
}

/** Lines from records, which only advise. Twins from two clones came from one failure, and fold into one line. */
function recordLines(store: Store, records: Iterable<StoredRecord>, label: string, length: number): FailureLine[] {
  const seen = new Set<string>();
  return [...records].flatMap((record): FailureLine[] => {
    const names = [failureIdOf(record), record.twinKey];
    const isElsewhere = (record.applies?.platform ?? process.platform) !== process.platform;
    if (record.kind !== "failure" || isElsewhere || names.some((name) => seen.has(name))) return [];
    if (isOutweighed(store, record) || isRecordCauseGone(store.project.root, record)) return [];
    const standing = standingOf(store, record);
    if (!isInForce(standing)) return [];
    for (const name of names) seen.add(name);
    const text = `${label}: ${oneLine(record.text, length)} ${provenance(record, standing)}`;
    const { id, basis, pinned } = record;
    return [
      { section: "avoid", id, text, basis, state: standing.state, priority: pinned ? 90 : 72, fix: fixOf(record) },
    ];
  });
}

/** Another tool's note that something once failed, with no fix, is for search and not for every session. */
function isHearsay(record: StoredRecord): boolean {
  return record.triggers.some((trigger) => trigger.startsWith("migrated:")) && !fixOf(record) && !record.pinned;
}

/** What a person has written in its record, which stands in place of the ledger's account and fix. */
function rewordingOf(record: StoredRecord | undefined): string | undefined {
  return record && isReworded(record) ? oneLine(record.text, 320) : undefined;
}

function briefLine(store: Store, failure: Failure): Line {
  const record = savedRecordOf(store, failure.id);
  const text = rewordingOf(record) ?? describeFailure(failure, 90);
  const label = isTrap(failure) ? "Avoid" : isKnownBad(failure) ? "Already failing" : "Known";
  const priority = briefRank(failure) === ONE_OFF ? 60 : isTrap(failure) ? 82 : 70;
  return lineOf(record?.id ?? failure.id, `${label}: ${text} ${basisOf(failure)}`, record?.pinned ? 90 : priority);
}

export function failureBrief(store: Store, { listener }: BriefRequest): Line[] {
  const listed: Failure[] = [];
  for (const failure of eachLikelyFailure(store, MOST.candidates)) {
    if (canBite(store, failure, listener?.session)) listed.push(failure);
    const oneOffs = listed.filter((other) => briefRank(other) === ONE_OFF);
    if (listed.length === MOST.likely || oneOffs.length === MOST.oneOffs) break;
  }
  const usable = [...savedFailureRecords(store, MOST.candidates)].filter((record) => !isHearsay(record));
  const records = recordLines(store, usable, "Avoid", 320);
  return [...listed.map((failure) => briefLine(store, failure)), ...records.slice(0, MOST.records)];
}

/** The traps of the tools and scripts that a prompt names. */
export function failuresForPrompt(store: Store, prompt: string, listener?: Listener): Line[] {
  const words = new Set(
    prompt
      .slice(0, MOST.promptCharacters)
      .toLowerCase()
      .match(/[\w-]+(?:\.\w+)?/g),
  );
  return failuresByKeys(
    store,
    [...words].map((word) => `named:${word}`),
  )
    .map((failure) => withCurrentFix(store, failure))
    .filter((failure) => isProven(failure) && isHeeded(store, failure) && canBite(store, failure, listener?.session))
    .sort((a, b) => Date.parse(b.lastAt) - Date.parse(a.lastAt))
    .slice(0, MOST.oneOffs)
    .map((failure) => briefLine(store, failure));
}

function guardLines(store: Store, { command, triggers, marks }: Exposure, listener?: Listener): FailureLine[] {
  const keys = triggers.map((trigger) => trigger.key);
  const traps = failuresByKeys(store, keys)
    .map((failure) => withCurrentFix(store, failure))
    .map((failure) => ({ ...failure, fix: fixFor(command, failure.fix) }))
    .filter((failure) => isProven(failure) && reaches(failure, command) && walksInto(failure, command, marks))
    .filter((failure) => !isBeingRepaired(failure, listener?.key))
    .filter((failure) => isHeeded(store, failure) && canBite(store, failure, listener?.session));
  if (traps.length === 0) {
    const records = [...recordsByTriggers(store, keys, MOST.records)].filter((record) => !isExempt(record, marks));
    return recordLines(store, records, "Avoid", 170);
  }
  const atHand = shortText(command, rootOf(store, listener));
  return traps.map((failure) => {
    const record = savedRecordOf(store, failure.id);
    const reworded = rewordingOf(record);
    const accounts = reworded ? [reworded] : warningsOf(failure, atHand).map((text) => `${text} ${basisOf(failure)}`);
    const fix = failure.fix && !reworded ? describeFix(failure.fix, atHand) : undefined;
    const line = lineOf(record?.id ?? failure.id, fitting(store, "guard", accounts), failure.fix ? 85 : 80, fix);
    const deny = store.now().getTime() - Date.parse(failure.lastAt) < FRESH_DAYS * DAY_MS;
    return { ...line, deny };
  });
}

export function failureGuard(store: Store, planned: PlannedCommand, listener?: Listener): FailureLine[] {
  const lines = exposuresOf(planned, rootOf(store, listener)).flatMap((exposure) =>
    guardLines(store, exposure, listener),
  );
  return lines.filter(({ id }, index) => lines.findIndex((other) => other.id === id) === index);
}

export function failureRecall(store: Store, event: CommandEvent, listener?: Listener): FailureLine[] {
  if (listener) noteOffPath(store, event, listener.session);
  const known = recognise(store, event, listener?.key ?? "", rootOf(store, listener));
  if (!known) return [];
  if (!("failure" in known)) return recordLines(store, [known], "Seen before", 280);
  const { failure, fix, command } = known;
  const record = savedRecordOf(store, failure.id);
  const reworded = rewordingOf(record);
  const texts = reworded
    ? [`Seen before: ${reworded}`]
    : [90, 30].map((length) => `${describeRecognition(known, length)} [observed]`);
  const told = fix && !reworded && !failure.flaky ? describeFix(fix, command) : undefined;
  return [lineOf(record?.id ?? failure.id, fitting(store, "failure", texts), 85, told)];
}
