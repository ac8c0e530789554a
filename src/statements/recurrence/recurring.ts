// The proposer that needs no model. What it finds is worked out from the journals each time, and becomes a record only
// when a person rules on it.
import { forgottenIds } from "../../memory/forgotten.ts";
import { STATEMENT_KINDS, type StoredRecord } from "../../memory/record.ts";
import { twinKeyOf } from "../../memory/record-index.ts";
import { findRecord, selectRecords } from "../../memory/records.ts";
import { completeRecord } from "../../memory/save.ts";
import { areWordsSettled } from "../../memory/settled.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { wordingOf } from "../../memory/wording.ts";
import { hazardsOfText } from "../../safety/hazards.ts";
import { isQuoteOf } from "../admit.ts";
import { checkFinder, recurringChecks, type Setback, setbacksIn } from "./checks.ts";
import { type Ask, asksIn, recurringFollowUps } from "./follow-ups.ts";
import { type Recurring, recentSessions } from "./history.ts";

const MAX_QUOTES = 30;

/** A record already stands for it when it rests on this share of the same words. */
const SAME_QUOTES = 1 / 3;

function isKnown(store: Store, { quotes, enforce }: Recurring, records: readonly StoredRecord[]): boolean {
  const isQuotedBy = (record: StoredRecord): boolean => {
    const shared = quotes.filter(({ at, text }) =>
      record.quotes?.some((own) => own.at === at && (isQuoteOf(own.text, text) || isQuoteOf(text, own.text))),
    );
    // One sentence may hold two asks, of which recurrence itself has kept one.
    return record.source?.by !== "recurrence" && shared.length >= Math.max(1, SAME_QUOTES * quotes.length);
  };
  const hasRule = (record: StoredRecord): boolean =>
    enforce !== undefined &&
    JSON.stringify(record.enforce) === JSON.stringify(enforce) &&
    isInForce(standingOf(store, record));
  return records.some((record) => hasRule(record) || isQuotedBy(record));
}

/** What keeps coming up and has no record yet. It reads the journals, so it is not for hooks. */
export function findRecurring(store: Store): Recurring[] {
  const [asks, setbacks]: [Ask[], Setback[]] = [[], []];
  const find = checkFinder(store);
  for (const past of recentSessions(store)) {
    setbacks.push(...setbacksIn(past, find));
    asks.push(...asksIn(past));
  }
  const checks = recurringChecks(setbacks);
  const reports = checks.flatMap(({ quotes }) => quotes);
  const isReport = ({ quote }: Ask): boolean =>
    reports.some(({ session, step }) => session === quote.session && step === quote.step);
  const isDecided = (id: string): boolean => forgottenIds(store).has(id) || findRecord(store, id) !== undefined;
  const where = `kind in ('${STATEMENT_KINDS.join("','")}') and (json ->> 'quotes' is not null or json ->> 'enforce' is not null)`;
  const records = [...selectRecords(store, where)];
  return [
    ...checks,
    ...recurringFollowUps(
      asks.filter((ask) => !isReport(ask)),
      isDecided,
    ),
  ].filter(
    (one) =>
      !isDecided(one.id) &&
      !isKnown(store, one, records) &&
      hazardsOfText(one.text).length === 0 &&
      !areWordsSettled(store, [one.text], ""),
  );
}

/** The record that it would be. A follow-up's text is the user's own words, so `share` does not offer it to the team. */
export function draftOf(store: Store, { id, text, when, enforce, quotes }: Recurring): StoredRecord {
  const record = completeRecord(store, {
    ...{ id, text, when, enforce, kind: "preference", suggested: true },
    basis: quotes.length > 0 ? "user" : "inferred",
    quotes: quotes.slice(-MAX_QUOTES),
    source: { by: "recurrence", wording: wordingOf({ text, enforce }) },
  });
  const scope = enforce ? "project" : "personal";
  return { ...record, scope, shared: false, origin: "here", archived: false, twinKey: twinKeyOf(record) };
}
