// Records that agents are already told, and that could do more: a rule that only advises, and words that went unheeded.
import { purposeOf } from "../evidence/checks.ts";
import { parseCommand } from "../evidence/shell/parse.ts";
import { setTerms } from "../memory/edit.ts";
import { type Enforce, MILESTONES, parseEnforce } from "../memory/enforce.ts";
import { forgottenIds, markForgotten } from "../memory/forgotten.ts";
import type { StoredRecord } from "../memory/record.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { count } from "../project/text.ts";
import { accountOf, awaitsAcceptance, termsText } from "../rules/account.ts";
import { whyOnlyAdvises } from "../rules/power.ts";
import { proveRules } from "../rules/prove.ts";
import { repeatedRecords, repeatsOf } from "../rules/repeats.ts";
import { allRules, type Rule, versionOf } from "../rules/rule.ts";
import { codeSpans } from "../text/code-spans.ts";
import { acceptAsRule, toldWhen } from "./records.ts";
import { type Decision, type Pending, suggestionOf } from "./suggestion.ts";

/** Marks, among what was forgotten, an offer that the user has answered. */
const answered = (offer: string): string => `answered ${offer}`;

/** Rejecting one leaves its file alone: it may be a teammate's, and it is still good advice. */
export function pendingRule(store: Store, rule: Rule): Pending | undefined {
  const onlyAdvises = whyOnlyAdvises(store, rule);
  if (!awaitsAcceptance(onlyAdvises)) return undefined;
  return {
    ...suggestionOf(store, rule),
    why:
      onlyAdvises?.code === "overridden" ? "A rule that has dropped to advice." : "A rule that you have not accepted.",
    effect: "It may stop an action once, in this clone. If you reject it, it stays as advice.",
    proof: accountOf(store, rule, { hint: false })?.summary,
    choices: ["keep", "reject"],
    weight: 2,
    decide({ choice }) {
      if (choice === "keep") return acceptAsRule(store, rule);
      markForgotten(store, [answered(versionOf(rule))]);
      return ["It stays as advice."];
    },
  };
}

export function pendingRules(store: Store): Pending[] {
  const rules = allRules(store).filter(
    (rule) => !forgottenIds(store).has(answered(versionOf(rule))) && awaitsAcceptance(whyOnlyAdvises(store, rule)),
  );
  // One replay of the history serves them all.
  proveRules(store, rules);
  return rules.flatMap((rule) => pendingRule(store, rule) ?? []);
}

/** The one rule that can be read off a record with no model: it is told before a step, and names one check. */
function evidentRule({ text, when }: StoredRecord): Enforce | undefined {
  const before = MILESTONES.find((moment) => when?.includes(moment));
  const [passes, another] = codeSpans(text);
  const [command, second] = passes ? parseCommand({ command: passes }) : [];
  return before && passes && command && purposeOf(command) && !second && !another ? { passes, before } : undefined;
}

function pendingRepeat(store: Store, record: StoredRecord): Pending | undefined {
  const unheeded = repeatsOf(store, record).filter(({ wasTold }) => wasTold).length;
  // Once kept, it is offered again only if that did not help.
  const [forGood, forNow] = [answered(record.id), answered(`${record.id} ${unheeded}`)];
  if (unheeded === 0 || [forGood, forNow].some((mark) => forgottenIds(store).has(mark))) return undefined;
  const enforce = evidentRule(record);
  // A habit with one of these moments holds the agent up once, unless it was only just told.
  const hasMilestone = MILESTONES.some((moment) => record.when?.includes(moment));
  const when = [
    ...new Set([...(record.when ?? ["start" as const]), hasMilestone ? ("start" as const) : ("finish" as const)]),
  ];
  const decide = (decision: Decision): string[] => {
    if (decision.choice === "reject") {
      markForgotten(store, [forGood]);
      return ["It is still told as before."];
    }
    const rule = decision.choice === "enforce" ? parseEnforce(decision.enforce) : enforce;
    const changed = setTerms(store, record, { when: rule ? record.when : when, enforce: rule });
    markForgotten(store, [forNow]);
    return rule ? acceptAsRule(store, changed) : [toldWhen(changed)];
  };
  const suggestion = suggestionOf(store, record);
  return {
    ...suggestion,
    why: `You had to repeat this ${unheeded === 1 ? "once" : count(unheeded, "time")} after the agent had been told it.`,
    effect: enforce
      ? `It becomes a rule: ${termsText(enforce)}.`
      : `${toldWhen({ when })} A rule would hold better, if one fits.`,
    choices: ["keep", "enforce", "reject"],
    weight: suggestion.sessions + unheeded,
    decide,
  };
}

export function pendingRepeats(store: Store): Pending[] {
  return repeatedRecords(store)
    .filter((record) => !record.enforce && record.file && standingOf(store, record).state === "current")
    .flatMap((record) => pendingRepeat(store, record) ?? []);
}
