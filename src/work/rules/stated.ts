import { SCRIPT_RUNNERS, subcommandsOf } from "../../evidence/programs.ts";
import type { SimpleCommand } from "../../evidence/shell/command.ts";
import type { StoredRecord } from "../../memory/record.ts";
import { recordsByTriggers, selectRecords } from "../../memory/records.ts";
import { anyWord } from "../../memory/search/text-index.ts";
import { isInForce, type Standing, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { textField } from "../tasks.ts";
import { familyOf } from "./families.ts";
import { type ToolRule, toolRulesIn, triggerOf } from "./statements.ts";

export interface StatedRule extends ToolRule {
  record: StoredRecord;
  standing: Standing;
}

const MOST_READ = 10;

/** The ways in which a rule may name a command: `python -m pip install x` is pip, and `yarn jest` is also jest. */
export function spellingsOf(command: SimpleCommand): string[] {
  const line = [command.program.replace(/^pip3[\d.]*$/, "pip"), ...command.args].join(" ").toLowerCase();
  const [script = ""] = SCRIPT_RUNNERS.has(command.program) ? subcommandsOf(command) : [];
  return [...new Set([line, command.words.join(" ").toLowerCase(), ...(familyOf(script) ? [script] : [])])];
}

function rulesOf(store: Store, records: Iterable<StoredRecord>, ran: readonly string[] = []): StatedRule[] {
  return [...records].flatMap((record) => {
    if (!["preference", "constraint", "decision", "fact"].includes(record.kind)) return [];
    const [use, not] = [textField(record, "use"), textField(record, "not")];
    const rules = use && not ? [{ use, not }] : toolRulesIn(record.text, () => ran);
    const standing = rules.length > 0 && standingOf(store, record);
    return standing && isInForce(standing) ? rules.map((rule) => ({ ...rule, record, standing })) : [];
  });
}

/** The rules in force that are filed under these triggers. */
export function statedRules(store: Store, triggers: readonly string[]): StatedRule[] {
  return rulesOf(store, recordsByTriggers(store, triggers, MOST_READ));
}

/** The rules that speak of this command's tool, for or against. One that a person wrote has no trigger, only words. */
export function rulesAbout(store: Store, spellings: readonly string[]): StatedRule[] {
  const programs = spellings.map((spelling) => spelling.split(" ", 1)[0] ?? "");
  const filed = statedRules(store, programs.map(triggerOf));
  const known = programs.filter(familyOf);
  if (known.length === 0) return filed;
  const match = `(${anyWord(known)}) AND (${anyWord("not never instead rather over don moved switched migrated replaced".split(" "))})`;
  const where =
    "row in (select rowid from record_text where record_text match ?) and +kind not in ('failure', 'task', 'handoff', 'recipe')";
  const written = rulesOf(store, selectRecords(store, where, [match], MOST_READ));
  return [...filed, ...written.filter(({ record }) => !filed.some((rule) => rule.record.id === record.id))];
}
