import { UNREPLACED, visibleRows } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { isDueAgain, startWorker } from "../project/background.ts";
import type { PastViolation } from "./history.ts";
import { RULE_ROWS, type Rule, versionOf } from "./rule.ts";

/** What a rule would have done to this clone's history. */
export interface Proof {
  /** The commands and edits in that history, those of them that break the rule, and those that it would have stopped. */
  actions: number;
  matched: number;
  stopped: number;
  /** The latest of those that it would have stopped. */
  examples: Pick<PastViolation, "session" | "step" | "at" | "what">[];
  /** The action that the user was refusing when they stated the rule, if the rule would have let it through. */
  misses?: string;
  /** The size of the history, in steps. */
  steps: number;
}

export const PROOF_SCHEMA =
  "create table proofs(id text primary key, version text, steps integer, json text) without rowid";

/** A proof is made again once the history has grown by this share, or by this many steps if that is more. */
const GROWTH = { share: 0.25, steps: 50 };

export function proofOf({ db }: Store, rule: Rule): Proof | undefined {
  const row = db.get<{ json: string }>(
    "select json from proofs where id = ? and version = ?",
    rule.id,
    versionOf(rule),
  );
  return row && JSON.parse(row.json);
}

export function saveProof({ db }: Store, rule: Rule, proof: Proof): void {
  db.run(
    "insert or replace into proofs values (?, ?, ?, ?)",
    rule.id,
    versionOf(rule),
    proof.steps,
    JSON.stringify(proof),
  );
}

export function historySize({ db }: Store): number {
  return db.get<{ steps: number }>("select total(steps) steps from journals")?.steps ?? 0;
}

/** A proof of a history smaller than this is out of date. */
export function leastStepsProved(steps: number): number {
  return Math.min(steps / (1 + GROWTH.share), steps - GROWTH.steps);
}

/** Whether a worker should be started to prove rules. It reads no record, so a hook can afford it. */
export function isProofDue(store: Store): boolean {
  const sql = `select min(coalesce((select steps from proofs where proofs.id = records.id), -1)) steps from records
    where row in (${RULE_ROWS}) and ${visibleRows(store)} and ${UNREPLACED} and json ->> '$.source.by' is not 'plain-order'`;
  const steps = store.db.get<{ steps: number | null }>(sql)?.steps ?? undefined;
  return steps !== undefined && (steps < 0 || steps < leastStepsProved(historySize(store)));
}

const ASK_EVERY_MS = 30_000;

/** Has a worker prove the rules, since that takes too long for a hook. */
export function askForProof({ project }: Store): void {
  if (isDueAgain(project, "proof", ASK_EVERY_MS)) startWorker(project, "catch-up");
}
