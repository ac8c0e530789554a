import { readRun } from "../../evidence/outcome.ts";
import type { Event } from "../../journal/event.ts";
import type { Batch, Digester, Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { isOneOff } from "../words/duration.ts";
import { stemsOf, subjectOf } from "../words/goal.ts";
import { lastingIn } from "../words/remarks.ts";
import { conclusionIn } from "./concluded.ts";
import { restatementIn, withdrawnBy } from "./second-thoughts.ts";
import {
  type Found,
  type Origin,
  REMARKS_SCHEMA,
  remarkId,
  removeRemark,
  removeRemarksOf,
  saveRemark,
} from "./table.ts";
import { toldIn } from "./told.ts";
import { isLight, noteReply, noteStep, openTurn, type Turn } from "./turn.ts";
import { noteUsage, USAGE_SCHEMA, unusedAmong } from "./usage.ts";
import { wordingOf } from "./worked.ts";

const MOST_CHARACTERS = { occasion: 80, request: 320, context: 120 };

interface State {
  turn: Turn;
  isClosed?: boolean;
}

/** A correction seldom names its subject, but the request that went before it does. Long replies are about too much. */
function exchangeOf({ request, reply, before }: Turn): string {
  const replies = [reply, before?.reply ?? ""].filter((text) => text.length <= MOST_CHARACTERS.context);
  const asked = [request.slice(0, MOST_CHARACTERS.request), before?.request.slice(0, MOST_CHARACTERS.context)];
  return [...asked, ...replies, before?.act].join(" ");
}

function originOf(session: string, { number }: Turn, at: string): Origin {
  return { session, at, turn: `${session}#${number}` };
}

function findingsOf(store: Store, turn: Turn, origin: Origin, root: string): Found[] {
  const told = toldIn(turn, root, (words) => unusedAmong(store, words));
  // The fuller account takes the place of what was kept as soon as the user spoke.
  const said = told && removeRemarksOf(store, origin.turn, ["user"]) ? { ...told, isNotable: true } : told;
  const occasion = oneLine(turn.request, MOST_CHARACTERS.occasion);
  const worked = turn.worked.map((text): Found => ({ basis: "observed", text, occasion, isNotable: true }));
  return [said || [], worked, conclusionIn(turn) ?? []].flat();
}

function close(store: Store, { key, session }: Batch, state: State, at: string): void {
  const { turn } = state;
  if (state.isClosed) return;
  state.isClosed = true;
  const origin = originOf(key, turn, at);
  const findings = isLight(turn) && !isOneOff(turn.request) ? findingsOf(store, turn, origin, session.root) : [];
  for (const found of findings) saveRemark(store, found, origin, exchangeOf(turn));
  noteUsage(store, stemsOf(`${turn.request} ${turn.written} ${turn.reply}`));
}

function advance(store: Store, batch: Batch, state: State | undefined, event: Event): State | undefined {
  const { root } = batch.session;
  const { kind, at, agent } = event;
  if ((kind === "prompt" && !agent) || kind === "feedback") {
    if (state) {
      close(store, batch, state, at);
      removeRemarksOf(store, originOf(batch.key, state.turn, at).turn, withdrawnBy(event.text));
    }
    const turn = openTurn(event, state?.turn);
    // What is said to last, or said anew, is kept at once, whatever becomes of the turn.
    const text = lastingIn(event.text, root) ?? restatementIn(store, turn.request, root);
    const found = text && ({ basis: "user", text, occasion: "", isNotable: true } as const);
    if (found) saveRemark(store, found, originOf(batch.key, turn, at), exchangeOf(turn));
    return { turn };
  }
  const culprit = kind === "command" && readRun(event, root).culprit;
  if (culprit) removeRemark(store, remarkId(wordingOf(culprit)), at);
  if (!state) return undefined;
  if (kind === "read" || kind === "edit" || kind === "command") noteStep(state.turn, event, root);
  if (kind === "turn-end" && !agent) noteReply(state.turn, event.text ?? "");
  if ((kind === "turn-end" || kind === "end") && !agent) close(store, batch, state, at);
  return state;
}

function stateOf({ db }: Store, key: string): string | undefined {
  return db.get<{ json: string }>("select json from turns where session = ?", key)?.json;
}

/** Keeps what was said or found out in passing, in no form that a rule could turn into a record. */
export const remarkDigester: Digester = {
  schema: `${REMARKS_SCHEMA}; ${USAGE_SCHEMA}; create table turns(session text primary key, json text)`,

  digest(store, batch) {
    const { key, session, steps } = batch;
    // A benchmark trial's prompt was written by no user of this project.
    if (session.task !== undefined) return;
    const saved = steps[0]?.number === 1 ? undefined : stateOf(store, key);
    let state: State | undefined = saved && JSON.parse(saved);
    for (const { event } of steps) state = advance(store, batch, state, event);
    const json = state && JSON.stringify(state);
    if (json && json !== saved) store.db.run("replace into turns values (?, ?)", key, json);
  },
};

/** Whether the session's latest message is the first to ask for anything. */
export function isOpening(store: Store, key: string): boolean {
  const { turn }: Partial<State> = JSON.parse(stateOf(store, key) ?? "{}");
  return !turn?.before || (turn.number === 2 && subjectOf(turn.before.request).length === 0);
}
