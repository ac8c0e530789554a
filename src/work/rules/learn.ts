import { join } from "node:path";
import { parseCommand } from "../../evidence/shell/parse.ts";
import type { Step } from "../../journal/event.ts";
import { forgottenIds } from "../../memory/forgotten.ts";
import { ARCHIVE_FOLDER } from "../../memory/places.ts";
import { twinKeyOf } from "../../memory/record-index.ts";
import { completeRecord, type NewRecord, placeFor, saveRecord } from "../../memory/save.ts";
import type { Batch, Digester, Store } from "../../memory/store.ts";
import { listFolder } from "../../project/files.ts";
import { fingerprint } from "../../project/text.ts";
import { readSteps } from "../session-lookup.ts";
import { spellingsOf, statedRules } from "./stated.ts";
import { type ToolRule, toolRulesIn, triggerOf } from "./statements.ts";

const MOST_RECALLED_COMMANDS = 8;

/** What the agent ran, or was refused, shortly before a step. */
function ranBefore(store: Store, key: string, step: Step): string[] {
  return readSteps(store, key)
    .slice(0, step.number)
    .flatMap(({ event }) => ((event.kind === "command" || event.kind === "feedback") && event.command) || [])
    .slice(-MOST_RECALLED_COMMANDS)
    .flatMap((command) => parseCommand({ command }).flatMap(spellingsOf));
}

/** The index may be in the middle of a rebuild, so the folders are asked. */
function hasFile(store: Store, id: string): boolean {
  const { folder } = placeFor(store, "local", "project");
  return ["", ARCHIVE_FOLDER].some((shelf) =>
    listFolder(join(folder, shelf, "preferences")).some((name) => name.endsWith(`-${id}.md`)),
  );
}

function learn(store: Store, { key, session }: Batch, { number, event }: Step, rule: ToolRule): void {
  const id = fingerprint(JSON.stringify([key, event.at, rule])).slice(0, 10);
  const [same, opposite] = [rule, { use: rule.not, not: rule.use }].map((wanted) =>
    statedRules(store, [triggerOf(wanted)]).filter((stated) => stated.not === wanted.not),
  );
  if (same?.some(({ use }) => use === rule.use)) return;
  const overruled = [...(same ?? []), ...(opposite ?? [])].map(({ record }) => record);
  // An old transcript does not overrule what the user has said since.
  if (overruled.some(({ created = "" }) => created > event.at)) return;
  const draft: NewRecord = {
    id,
    kind: "preference",
    basis: "user",
    text: `Use \`${rule.use}\`, not \`${rule.not}\`.`,
    created: event.at,
    source: { host: session.host, session: key, step: String(number) },
    supersedes: overruled.filter(({ origin }) => origin === "here").map((record) => record.id),
    triggers: [triggerOf(rule)],
    extra: { ...rule },
  };
  const forgotten = forgottenIds(store);
  if (forgotten.has(id) || forgotten.has(twinKeyOf(completeRecord(store, draft))) || hasFile(store, id)) return;
  saveRecord(store, draft, { scope: "project" });
}

/** Turns a user's "use X, not Y" into a record. It stays in this clone until they share it. */
export const toolRuleDigester: Digester = {
  schema: "",
  digest(store, batch) {
    for (const step of batch.steps) {
      const { event } = step;
      if (event.kind !== "prompt" && event.kind !== "feedback") continue;
      for (const rule of toolRulesIn(event.text, () => ranBefore(store, batch.key, step)))
        learn(store, batch, step, rule);
    }
  },
};
