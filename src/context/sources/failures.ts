import { shortText } from "../../evidence/episodes/sighting.ts";
import { type Exposure, exposuresOf } from "../../evidence/exposure.ts";
import { fixFor } from "../../failures/adapt.ts";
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
  lapseOfRecord,
  savedFailureRecords,
  savedRecordOf,
} from "../../failures/records.ts";
import { withCurrentFix } from "../../failures/remedy.ts";
import { failuresByKeys } from "../../failures/tables.ts";
import { isBeingRepaired, isKnownBad, isOutOfSight, isProven, isTrap } from "../../failures/traps.ts";
import { describeFailure, describeFix, describeRecognition, subjectOf, warningsOf } from "../../failures/wording.ts";
import type { CommandEvent } from "../../journal/event.ts";
import type { StoredRecord } from "../../memory/record.ts";
import { recordsByTriggers } from "../../memory/records.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { DAY_MS } from "../../project/dates.ts";
import { clipMiddle, oneLine } from "../../project/text.ts";
import { codeSpans } from "../../text/code-spans.ts";
import { countTokens, STOP_BUDGETS } from "../budget.ts";
import type { BriefRequest, Candidate, Listener, PlannedCommand } from "../candidate.ts";
import { provenance } from "../record-candidate.ts";
import { lastUsed } from "../told.ts";

export interface FailureCandidate extends Candidate {
  /** The fix that the text gives. */
  fix?: string;
}

const MOST = { inBrief: 2, oneOffs: 3, records: 5, candidates: 20, promptCharacters: 400 };

/** How many sessions may go on after a failure before it leaves the brief: if one session met it, and if several did. */
const BRIEFS_AFTER = { once: 2, often: 4 };

/** What the frames around a denial and around a note, and a line's basis, take of their budgets. */
const FRAME_TOKENS = { stop: 35, guard: 20, failure: 16 };

/** A trap that has not been seen to fail for this long only advises. */
const FRESH_DAYS = 30;

/** A failure goes by the id of its record, if it has one. */
function candidateOf(failure: Failure, record: StoredRecord | undefined, body: string): FailureCandidate {
  const tags = failure.sessions > 1 ? [`${failure.sessions} sessions`] : [];
  const { id, pinned } = record ?? { id: failure.id, pinned: false };
  return { kind: "trap", id, body, basis: "observed", tags, pinned, at: failure.lastAt };
}

/** The words that a warning blames, then those that it offers instead. */
function termsOf(failure: Failure): string[] {
  const { fix } = failure;
  if (fix?.kind !== "command") return [subjectOf(failure), ...(fix?.kind === "setup" ? fix.steps : [])];
  const { command, without, adapted, swap } = fix;
  const offered = [command, without, adapted, swap?.to, swap?.from];
  return [subjectOf(failure), ...offered.flatMap((words) => words || [])];
}

/** A replayed session's paths are relative to its own root. */
function rootOf(store: Store, listener?: Listener): string {
  return listener?.session.root ?? store.project.root;
}

/** The first of the texts that fits, since a line that does not fit is not said at all. */
function fitting(store: Store, moment: keyof typeof FRAME_TOKENS, texts: string[]): string {
  const { budgets } = store.config;
  const room = (moment === "stop" ? STOP_BUDGETS * budgets.guard : budgets[moment]) - FRAME_TOKENS[moment];
  // The advice comes last, so a text that is too long loses its middle.
  const clipped = oneLine(clipMiddle(texts.at(-1) ?? "", Math.max(room * 2, 20)));
  return texts.find((text) => countTokens(text) <= room) ?? clipped;
}

/** Lines from records, which only advise. Twins from two clones came from one failure, and fold into one line. */
function recordLines(store: Store, records: Iterable<StoredRecord>, label: string, length: number): FailureCandidate[] {
  const seen = new Set<string>();
  return [...records].flatMap((record): FailureCandidate[] => {
    const names = [failureIdOf(record), record.twinKey];
    const isElsewhere = (record.applies?.platform ?? process.platform) !== process.platform;
    if (record.kind !== "failure" || isElsewhere || names.some((name) => seen.has(name))) return [];
    if (isOutweighed(store, record) || isRecordCauseGone(store.project.root, record)) return [];
    const standing = standingOf(store, record);
    if (!isInForce(standing) || lapseOfRecord(store, record)) return [];
    for (const name of names) seen.add(name);
    const body = oneLine(record.text, length);
    return [
      { ...provenance(record, standing), kind: "trap", label, body, fix: fixOf(record), terms: codeSpans(record.text) },
    ];
  });
}

/** A note that something once failed, with no way round it, is for search and the guard. A person's own words may hold one. */
function isHearsay(record: StoredRecord): boolean {
  return record.triggers.length > 0 && !fixOf(record) && !record.pinned && !isReworded(record);
}

/** What a person has written in its record, which stands in place of the ledger's account and fix. */
function rewordingOf(record: StoredRecord | undefined): string | undefined {
  return record && isReworded(record) ? oneLine(record.text, 320) : undefined;
}

function briefLine(store: Store, failure: Failure): Candidate {
  const record = savedRecordOf(store, failure.id);
  const text = rewordingOf(record) ?? describeFailure(failure, 90);
  const label = isTrap(failure) ? "Avoid" : isKnownBad(failure) ? "Already failing" : "Known";
  const kind = isTrap(failure) ? "trap" : "past-failure";
  return { ...candidateOf(failure, record, text), kind, label };
}

function hasWorkingForm({ fix }: Failure): boolean {
  return fix?.kind === "command" || fix?.kind === "setup";
}

/** What has not bitten for a few sessions is left to the guard. */
function hasFaded(store: Store, { id, lastAt, sessions }: Failure, listener?: Listener): boolean {
  const briefs = BRIEFS_AFTER[sessions > 1 ? "often" : "once"];
  const sql =
    "select 1 from sessions where last_at > ? and key is not ? and progress ->> 'commands' > 0 limit 1 offset ?";
  const isLongAgo = (time = ""): boolean => store.db.get(sql, time, listener?.key ?? null, briefs - 1) !== undefined;
  // A warning before the command, or on a prompt that names it, shows that it still matters.
  return isLongAgo(lastAt) && isLongAgo(lastUsed(store, savedRecordOf(store, id)?.id ?? id));
}

/** Only what can be done another way is worth a line before anything has run. The guard has the rest. */
export function failureBrief(store: Store, { listener }: BriefRequest): Candidate[] {
  const listed: Candidate[] = [];
  for (const failure of eachLikelyFailure(store, MOST.candidates, (known) => !hasFaded(store, known, listener))) {
    // The next session will hardly name the same file.
    if (failure.trigger.role === "path" && failure.fix?.kind === "command") continue;
    if (hasWorkingForm(failure) && canBite(store, failure, listener?.session)) listed.push(briefLine(store, failure));
    if (listed.length === MOST.inBrief) break;
  }
  const usable = [...savedFailureRecords(store, MOST.candidates)].filter((record) => !isHearsay(record));
  const records = recordLines(store, usable, "Avoid", 320).filter(({ id }) => !listed.some((line) => line.id === id));
  const others = [...listed, ...records.filter(({ pinned }) => !pinned)];
  return [...records.filter(({ pinned }) => pinned), ...others.slice(0, MOST.inBrief)];
}

/** The traps of the tools and scripts that a prompt opens with. Further down, a paste names every tool in passing. */
export function failuresForPrompt(store: Store, prompt: string, listener?: Listener): Candidate[] {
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

/** A stop costs the agent a step, so it must be true now and say what to do instead. Anything less only advises. */
function mayStop(store: Store, failure: Failure, isInOwnWords: boolean): boolean {
  const { fix, lastAt } = failure;
  const hasAdvice = isInOwnWords || fix?.kind === "setup" || (fix?.kind === "command" && !fix.isExample);
  return hasAdvice && !isOutOfSight(failure) && store.now().getTime() - Date.parse(lastAt) < FRESH_DAYS * DAY_MS;
}

function guardLines(store: Store, { command, triggers, marks }: Exposure, listener?: Listener): FailureCandidate[] {
  const keys = triggers.map((trigger) => trigger.key);
  const traps = failuresByKeys(store, keys)
    .map((failure) => withCurrentFix(store, failure))
    .filter((failure) => isProven(failure) && reaches(failure, command) && walksInto(failure, command, marks))
    .filter((failure) => !isBeingRepaired(failure, listener?.key))
    .filter((failure) => isHeeded(store, failure) && canBite(store, failure, listener?.session));
  if (traps.length === 0) {
    const records = [...recordsByTriggers(store, keys, MOST.records)].filter((record) => !isExempt(record, marks));
    return recordLines(store, records, "Avoid", 170);
  }
  const root = rootOf(store, listener);
  const atHand = { ...command, text: shortText(command, root) };
  return traps.map((known) => {
    const failure = { ...known, fix: fixFor(atHand, known.fix, known.trigger, root) };
    const record = savedRecordOf(store, failure.id);
    const reworded = rewordingOf(record);
    const deny = mayStop(store, failure, reworded !== undefined);
    const accounts = reworded ? [reworded] : warningsOf(failure);
    const fix = failure.fix && !reworded ? describeFix(failure.fix, true) : undefined;
    const line = candidateOf(
      failure,
      record,
      fitting(store, deny && store.config.guard !== "warn" ? "stop" : "guard", accounts),
    );
    const terms = reworded ? codeSpans(reworded) : termsOf(failure);
    return { ...line, label: "", attribution: reworded && "", match: failure.fix ? 1 : 0.8, fix, terms, deny };
  });
}

export function failureGuard(store: Store, planned: PlannedCommand, listener?: Listener): FailureCandidate[] {
  const lines = exposuresOf(planned, rootOf(store, listener)).flatMap((exposure) =>
    guardLines(store, exposure, listener),
  );
  return lines.filter(({ id }, index) => lines.findIndex((other) => other.id === id) === index);
}

export function failureRecall(store: Store, event: CommandEvent, listener?: Listener): FailureCandidate[] {
  if (listener) noteOffPath(store, event, listener.session);
  const known = recognise(store, event, listener?.key ?? "", rootOf(store, listener));
  if (!known) return [];
  if (!("failure" in known)) return recordLines(store, [known], "Seen before", 280);
  const { failure, fix } = known;
  const record = savedRecordOf(store, failure.id);
  const reworded = rewordingOf(record);
  const texts = reworded ? [`Seen before: ${reworded}`] : [90, 30].map((length) => describeRecognition(known, length));
  const told = fix && !reworded && !failure.flaky ? describeFix(fix, true) : undefined;
  return [
    {
      ...candidateOf(failure, record, fitting(store, "failure", texts)),
      label: "",
      tags: [],
      attribution: reworded && "",
      fix: told,
    },
  ];
}
