import type { StoredRecord } from "../../memory/record.ts";
import { standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { oneLine } from "../../project/text.ts";
import type { Action } from "../../rules/action.ts";
import { type Verdict, verdictsOn } from "../../rules/verdict.ts";
import { sharedCount, stemsOf } from "../../text/likeness.ts";
import { countTokens } from "../budget.ts";
import type { Candidate, Listener } from "../candidate.ts";
import { provenance } from "../record-candidate.ts";

/** The words must fit in the guard's budget in any script, or nothing could be stopped. */
const MAX_TOKENS_QUOTED = 45;

/** A record in the user's own words where we have them, and the day on which they were said. */
export function wordsOf(store: Store, record: StoredRecord): Omit<Candidate, "kind"> {
  // A repeat may be no more than "I told you so".
  const subject = stemsOf(record.text);
  const quote = record.quotes?.findLast(({ text }) => sharedCount(stemsOf(text), subject) > 0) ?? record.quotes?.[0];
  const words = oneLine(quote?.text ?? record.text, 400);
  const clipped = oneLine(words, Math.floor(words.length * Math.min(1, MAX_TOKENS_QUOTED / countTokens(words))));
  const at = quote?.at ?? record.created;
  const known = provenance(record, standingOf(store, record));
  return { ...known, body: `"${clipped}"`, tags: [...(at ? [dayOf(at)] : []), ...(known.tags ?? [])] };
}

function whatToDo({ rule: { enforce }, violation: { path = "" } }: Verdict): string {
  const code = (text: string): string => `\`${oneLine(text, 80)}\``;
  if ("command" in enforce) {
    const { command, instead } = enforce;
    return instead ? `use ${code(instead)}, not ${code(command)}` : `do without ${code(command)}, or ask the user`;
  }
  if ("edit" in enforce) return `leave ${oneLine(path, 80)} as it is, and make the change elsewhere or ask the user`;
  if ("text" in enforce) return `make this edit without ${code(enforce.text)}`;
  return `${code(enforce.passes)} has not passed on these edits, so run it ${enforce.before === "finish" ? "before you finish" : "first"}`;
}

/** The rules that an action breaks. */
export function rulesOnAction(store: Store, action: Action, listener?: Listener): Candidate[] {
  return verdictsOn(store, action, listener?.key).map((verdict) => {
    const { rule, stops, firing } = verdict;
    const words = wordsOf(store, rule);
    const terms =
      "command" in rule.enforce
        ? [rule.enforce.command, ...(rule.enforce.instead ? [rule.enforce.instead] : [])]
        : undefined;
    return {
      ...words,
      kind: "rule",
      label: "Rule",
      body: `${words.body}: ${whatToDo(verdict)}`,
      deny: stops,
      firing,
      terms,
    };
  });
}
