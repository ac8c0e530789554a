import { saveSkill } from "../../src/learning/skills/store.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { learn, MISSING_SCRIPT, Session, TYPE_ERROR } from "../failures/session.ts";
import type { Scratch } from "../support/scratch.ts";

/** A trap that a second session is stopped at and avoids, and a defect that it fixes at the second attempt. */
export function playHistory(repo: Scratch): Session {
  learn(repo, "npm test", MISSING_SCRIPT, "npm run test:unit");
  const second = new Session(repo);
  const at = new Date().toISOString();
  second.send([
    { kind: "start", at },
    { kind: "prompt", at, text: "Make cart totals respect quantity" },
  ]);
  second.brief();
  second.before("npm test");
  second.pass("npm run test:unit");
  second.fail("npx tsc", TYPE_ERROR);
  second.edit("src/item.ts", "-a\n+b");
  second.fail("npx tsc", TYPE_ERROR);
  return second.edit("src/cart.ts", "-item.qty\n+item.quantity").pass("npx tsc");
}

export function addSkill(repo: Scratch, name: string, body: string, hold?: string[]) {
  const draft = { name, body, description: "Use when releasing.", sessions: [], symptoms: [] };
  return withStore(repo.root, (store) => saveSkill(store, { ...draft, trust: "well-formed" }, { hold }));
}
