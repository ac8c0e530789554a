// A rule's terms, proof and results, as a person reads them in `show`, `review` and the viewer.
import { type Enforce, parseEnforce } from "../memory/enforce.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { dayOf } from "../project/dates.ts";
import { messageOf } from "../project/errors.ts";
import { count } from "../project/text.ts";
import { type OnlyAdvises, whyOnlyAdvises } from "./power.ts";
import { type Proof, proofOf } from "./proof.ts";
import { proveRules } from "./prove.ts";
import { type Results, resultsOf } from "./results.ts";
import { isRule, type Rule } from "./rule.ts";

export interface RuleAccount {
  stops: boolean;
  onlyAdvises?: OnlyAdvises;
  proof?: Omit<Proof, "steps">;
  results: Results & { saidAgain: number };
  /** All of the above, in sentences. */
  summary: string[];
}

const BEFORE = { commit: "a commit", push: "a push", pr: "a pull request", finish: "the agent finishes" };

export function termsText(enforce: Enforce): string {
  if ("command" in enforce)
    return `do not run \`${enforce.command}\`${enforce.instead ? `; use \`${enforce.instead}\`` : ""}`;
  if ("edit" in enforce) return `do not edit ${enforce.edit}`;
  if ("text" in enforce) return `do not add \`${enforce.text}\`${enforce.in ? ` in ${enforce.in}` : ""}`;
  return `\`${enforce.passes}\` must pass before ${BEFORE[enforce.before]}`;
}

/** What is wrong with an `enforce` that was typed into a record's file. The record then only advises. */
export function enforceProblem({ extra }: StoredRecord): string | undefined {
  const typed = Object.entries(extra).find(([key]) => key.toLowerCase() === "enforce");
  try {
    if (typed) parseEnforce(typed[1]);
    return undefined;
  } catch (error) {
    return `${messageOf(error)} Until that is mended, the record only advises.`;
  }
}

function proofText({ stopped, actions }: Proof, timesSaid: number): string {
  const said = timesSaid > 0 ? `You said this ${timesSaid === 1 ? "once" : count(timesSaid, "time")}. ` : "";
  if (actions === 0) return `${said}There is no history to replay it on yet.`;
  const which = stopped === 0 ? "no action" : stopped === 1 ? "this action" : `these ${count(stopped, "action")}`;
  return `${said}It would have stopped ${which}, out of ${actions.toLocaleString("en")}.`;
}

/** A rule's terms, and what it would have done to this clone's history. */
export function proofLines(store: Store, record: Rule, proof: Proof | undefined = proofOf(store, record)): string[] {
  const timesSaid = record.quotes?.length ?? 0;
  const earlier = proof ? proof.stopped - proof.examples.length : 0;
  return [
    `Rule: ${termsText(record.enforce)}.`,
    typeof record.extra.cites === "string" &&
      `It comes from a line of ${record.extra.cites}, and lapses when that line goes.`,
    proof && proofText(proof, timesSaid),
    ...(proof?.examples ?? []).map(
      ({ at, what, session, step }) => `  ${dayOf(at)}  ${what}  (${session}, step ${step})`,
    ),
    earlier > 0 && `  and ${earlier} before those`,
  ].filter((line) => typeof line === "string");
}

/** Whether the user's word is all that the rule lacks. */
export function awaitsAcceptance(onlyAdvises: OnlyAdvises | undefined): boolean {
  return onlyAdvises?.code === "not-own" || onlyAdvises?.code === "overridden";
}

/** Undefined for a record that has no rule. It proves the rule first, so it is not for hooks. */
export function accountOf(store: Store, record: StoredRecord, { hint = true } = {}): RuleAccount | undefined {
  if (!isRule(record)) return undefined;
  proveRules(store, [record]);
  const proof = proofOf(store, record);
  const onlyAdvises = whyOnlyAdvises(store, record);
  const timesSaid = record.quotes?.length ?? 0;
  const results = { ...resultsOf(store, record.id), saidAgain: Math.max(0, timesSaid - 1) };
  const summary = [
    ...proofLines(store, record),
    onlyAdvises
      ? `It only advises, because ${onlyAdvises.reason}.`
      : "It stops such an action once; a retry goes through.",
    hint && awaitsAcceptance(onlyAdvises) && `To let it stop actions: carryover review --accept ${record.id}`,
    results.fired > 0 &&
      `Fired ${results.fired}, followed ${results.followed}, overridden ${results.overridden}, said again ${results.saidAgain}.`,
  ].filter((line) => typeof line === "string");
  return { stops: !onlyAdvises, onlyAdvises, proof, results, summary };
}
