import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseCommand } from "../../evidence/shell/parse.ts";
import type { FeedbackEvent, PromptEvent } from "../../journal/event.ts";
import { anchorTo } from "../../memory/anchors.ts";
import { forgottenIds } from "../../memory/forgotten.ts";
import { ARCHIVE_FOLDER } from "../../memory/places.ts";
import type { Anchor, Scope, StoredRecord } from "../../memory/record.ts";
import { twinKeyOf } from "../../memory/record-index.ts";
import { recordsByTriggers } from "../../memory/records.ts";
import { completeRecord, type NewRecord, placeFor, saveRecord } from "../../memory/save.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Batch, Digester, Store } from "../../memory/store.ts";
import { listFolder } from "../../project/files.ts";
import { fingerprint } from "../../project/text.ts";
import { readSteps } from "../session-lookup.ts";
import { constraintsIn } from "../words/constraints.ts";
import { sharesSubject, subjectOf } from "../words/goal.ts";
import { revises, standingOrdersIn } from "./standing.ts";
import { spellingsOf, statedRules } from "./stated.ts";
import { type ToolRule, toolRulesIn, triggerOf } from "./statements.ts";

/** The user's words, and where in a session they stand. */
interface Saying extends Pick<Batch, "key" | "session"> {
  number: number;
  event: PromptEvent | FeedbackEvent;
}

const MOST = { recalledCommands: 8, orders: 60 };
export const STANDING_ORDER = "said:standing-order";

/** What the agent ran, or was refused, shortly before. */
function ranBefore(store: Store, { key, number }: Saying): string[] {
  return readSteps(store, key)
    .slice(0, number)
    .flatMap(({ event }) => ((event.kind === "command" || event.kind === "feedback") && event.command) || [])
    .slice(-MOST.recalledCommands)
    .flatMap((command) => parseCommand({ command }).flatMap(spellingsOf));
}

/** Saves a record once, however often its journal is read again. `overruled` are the records that it replaces. */
function keep(
  store: Store,
  saying: Saying,
  content: Omit<NewRecord, "basis">,
  scope: Scope,
  overruled: StoredRecord[],
): void {
  const { key, session, number, event } = saying;
  // An old transcript does not overrule what the user has said since.
  if (overruled.some(({ created = "" }) => created > event.at)) return;
  const record = completeRecord(store, {
    ...content,
    id: fingerprint(JSON.stringify([key, event.at, content.text])).slice(0, 10),
    basis: "user",
    created: event.at,
    source: { host: session.host, session: key, step: String(number) },
    supersedes: overruled.filter(({ origin }) => origin === "here").map(({ id }) => id),
  });
  // The index may be in the middle of a rebuild, so the folders are asked.
  const hasFile = ["", ARCHIVE_FOLDER]
    .flatMap((shelf) => listFolder(join(placeFor(store, "local", scope).folder, shelf, `${record.kind}s`)))
    .some((name) => name.endsWith(`-${record.id}.md`));
  const isForgotten = [record.id, twinKeyOf(record)].some((mark) => forgottenIds(store).has(mark));
  if (!hasFile && !isForgotten) saveRecord(store, record, { scope });
}

function learnToolRule(store: Store, saying: Saying, rule: ToolRule): void {
  const against = (not: string) => statedRules(store, [triggerOf(not)]).filter((stated) => stated.not === not);
  const same = against(rule.not);
  if (same.some(({ use }) => use === rule.use)) return;
  const overruled = [...same, ...against(rule.use)].map(({ record }) => record);
  const text = `Use \`${rule.use}\`, not \`${rule.not}\`.`;
  keep(
    store,
    saying,
    { kind: "preference", text, triggers: [triggerOf(rule.not)], extra: { ...rule } },
    "project",
    overruled,
  );
}

/** People name a file without its folder. */
function anchorOf({ project }: Store, path: string): Anchor {
  const isBare = !/[/*]/.test(path) && !existsSync(join(project.root, path));
  return anchorTo(project, isBare ? `**/${path}` : path);
}

/** The latest standing orders that pass a test and are in force. */
export function standingOrders(store: Store, test: (record: StoredRecord) => boolean): StoredRecord[] {
  const orders = [...recordsByTriggers(store, [STANDING_ORDER], MOST.orders)];
  return orders.filter((record) => test(record) && isInForce(standingOf(store, record)));
}

/** It is kept in the user's own words, so it is personal. */
function learnOrder(store: Store, saying: Saying, text: string): void {
  const subject = subjectOf(text);
  const earlier = standingOrders(store, (record) => sharesSubject(subject, subjectOf(record.text)));
  if (subject.length === 0 || earlier.some((record) => record.text.toLowerCase() === text.toLowerCase())) return;
  const paths = constraintsIn(text, saying.session.root).flatMap((constraint) =>
    constraint.paths.map((path) => anchorOf(store, path)),
  );
  const kind = paths.length > 0 ? "constraint" : "preference";
  // Two orders on one subject may both hold, so one replaces the other only when the user says so.
  keep(
    store,
    saying,
    { kind, text, paths, triggers: [STANDING_ORDER] },
    "personal",
    revises(saying.event.text) ? earlier : [],
  );
}

/** Turns a user's "use X, not Y" and "from now on" into records. They stay in this clone until they are shared. */
export const ruleDigester: Digester = {
  schema: "",
  digest(store, { key, session, steps }) {
    // A benchmark trial's prompt is a specification, and no user wrote it for this project.
    for (const { number, event } of session.task === undefined ? steps : []) {
      if (event.kind !== "prompt" && event.kind !== "feedback") continue;
      const saying = { key, session, number, event };
      const rulesIn = (text: string): ToolRule[] => toolRulesIn(text, () => ranBefore(store, saying));
      for (const rule of rulesIn(event.text)) learnToolRule(store, saying, rule);
      for (const order of standingOrdersIn(event.text))
        if (rulesIn(order).length === 0) learnOrder(store, saying, order);
    }
  },
};
