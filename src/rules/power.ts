// Whether a rule may stop an action, or only advise.
import type { MemoryRecord } from "../memory/record.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { isForOneWork } from "../work/constraints.ts";
import { acceptedAt } from "./acceptance.ts";
import { proofOf } from "./proof.ts";
import { isKeptOverridden, OVERRIDES_TO_DROP } from "./results.ts";
import { isRule, type Rule, versionOf } from "./rule.ts";

/** A rule is narrow if it matches less than this share of past actions, or if there are too few of them to tell. */
const NARROW = { share: 0.05, fewActions: 100 };

export interface OnlyAdvises {
  code: "not-current" | "not-own" | "overridden" | "unproved" | "misses" | "too-wide";
  /** For a person: it completes "It only advises, because …". */
  reason: string;
}

/** The file in the working tree may have come from anyone. Only this clone's copy shows what this user said. */
function wasStatedHere(store: Store, rule: Rule): boolean {
  const local = store.places.flatMap(({ name, role }) => (role === "local" ? name : []));
  const sql = "select json from records where id = ? and +place in (select value from json_each(?))";
  return store.db.all<{ json: string }>(sql, rule.id, JSON.stringify(local)).some(({ json }) => {
    const copy: MemoryRecord = JSON.parse(json);
    return copy.basis === "user" && isRule(copy) && versionOf(copy) === versionOf(rule);
  });
}

function whoseItIs({ origin, basis }: Rule): string {
  if (origin === "team") return "it came from a file in the repository";
  if (origin !== "here") return `it came from the ${origin.replace(":", " ")}`;
  return basis === "user" ? "its file in the repository has changed since you said it" : "an agent saved it";
}

export function whyOnlyAdvises(store: Store, rule: Rule): OnlyAdvises | undefined {
  const { state } = standingOf(store, rule);
  if (state === "suggested" && isForOneWork(rule)) return undefined;
  if (state !== "current") return { code: "not-current", reason: `it is ${state}` };
  const accepted = acceptedAt(store, rule);
  if (!accepted && !wasStatedHere(store, rule)) {
    return { code: "not-own", reason: `${whoseItIs(rule)}, and you have not accepted it` };
  }
  const lastConfirmed = [accepted ?? "", ...(rule.quotes ?? []).map(({ at }) => at)].sort().at(-1) ?? "";
  if (isKeptOverridden(store, rule, lastConfirmed)) {
    return { code: "overridden", reason: `its last ${OVERRIDES_TO_DROP} stops were all overridden` };
  }
  // Code made a plain order's rule from the user's very words, so there is no reading of them to doubt.
  if (rule.source?.by === "plain-order") return undefined;
  const proof = proofOf(store, rule);
  if (proof?.misses) return { code: "misses", reason: `it does not match what you were refusing: ${proof.misses}` };
  if ("passes" in rule.enforce) return undefined;
  if (!proof) return { code: "unproved", reason: "it has not been replayed over your history yet" };
  if (proof.actions < NARROW.fewActions || proof.matched < NARROW.share * proof.actions) return undefined;
  const share = Math.floor((100 * proof.matched) / proof.actions);
  return {
    code: "too-wide",
    reason: `it matches ${share}% of past actions, and may stop only under ${100 * NARROW.share}%`,
  };
}
