import { syncRecords } from "../memory/record-sync.ts";
import type { Batch, Digester, Store } from "../memory/store.ts";
import { ordersOf, proposePlainOrders } from "./from-orders.ts";
import { type Exchange, followExchange, openExchange } from "./remarks/exchange.ts";
import { REMARKS_SCHEMA, removeRemarks } from "./remarks/table.ts";
import { takeBackTurns } from "./rewind.ts";
import { emptyLead, type Lead, type Turn, takeStep } from "./turns.ts";

interface State {
  lead: Lead;
  exchange?: Exchange;
}

/** Above this many records in a folder, only added and removed files are looked for. */
const MAX_FILES_CHECKED = 1_500;

/** Keeps a turn's plain orders, and returns the turn without those that a person has since forgotten or changed. */
function obey(store: Store, { session }: Batch, turn: Turn): Turn {
  const orders = ordersOf(turn);
  // The index may be in the middle of a rebuild, and an order must be compared with all that is known.
  if (orders.length > 0) syncRecords(store, { mostFiles: MAX_FILES_CHECKED });
  let { text } = turn;
  for (const order of orders) {
    const outcomes = proposePlainOrders(store, turn, session.root, [order]);
    if (outcomes.some((one) => one.result === "refused" && one.code === "settled"))
      text = text.replaceAll("’", "'").replace(order.quote, "").trim();
  }
  return { ...turn, text };
}

/** Follows a session's turns: plain orders become records, and everything that was said becomes searchable. */
export const statementDigester: Digester = {
  schema: `${REMARKS_SCHEMA}; create table turn_states(session text primary key, json text not null)`,

  digest(store, batch) {
    const { key, session, steps } = batch;
    // A benchmark trial's prompt is a specification, and no user wrote it for this project.
    if (session.task !== undefined) return;
    const saved = store.db.get<{ json: string }>("select json from turn_states where session = ?", key)?.json;
    const state: State = saved ? JSON.parse(saved) : { lead: emptyLead() };
    for (const step of steps) {
      const { event } = step;
      const turn = takeStep(state.lead, key, session.host, step);
      if (turn) state.exchange = openExchange(store, obey(store, batch, turn), state.exchange);
      else if (event.kind === "rewind") {
        takeBackTurns(store, key, event);
        removeRemarks(store, "session = ? and at >= ? and at < ?", key, event.since, event.at);
        // The words that were taken back must not help to find the next turn.
        if (state.exchange) state.exchange.request = "";
      } else if (state.exchange) followExchange(store, state.exchange, step, session.root);
    }
    const json = JSON.stringify(state);
    if (json !== saved) store.db.run("replace into turn_states values (?, ?)", key, json);
  },
};
