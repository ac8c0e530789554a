import { posix } from "node:path";
import { covers } from "../memory/anchors.ts";
import { parseObject } from "../project/json.ts";

/** A soft route through a task. It advises, and `finalize` says where the work departed from it. */
export interface Contract {
  /** What the task was about. */
  subject: string[];
  /** The file to open first. */
  first: string;
  /** Files and folders. */
  scope: string[];
  validation?: string;
}

/** A contract, and when it was given. */
export interface Route {
  contract: Contract;
  at: string;
}

const ID_PREFIX = "route:";

/** The id that a contract is told under holds all of it, so the journal shows exactly what was agreed. */
export function contractId(contract: Contract): string {
  return ID_PREFIX + JSON.stringify(contract);
}

export function contractAmong(ids: readonly string[]): Contract | undefined {
  const id = ids.find((candidate) => candidate.startsWith(ID_PREFIX));
  return id === undefined ? undefined : (parseObject(id.slice(ID_PREFIX.length)) as Contract | undefined);
}

/** `cart` for `cart.ts`, `cart.test.ts`, `test_cart.py` and `cart_test.go`. */
function unitOf(path: string): string {
  return (posix.basename(path).split(".")[0] ?? "").replace(/^test_|_(?:test|spec)$|Tests?$/, "");
}

/** A file's tests are in scope with it. */
export function isInScope({ scope }: Contract, path: string): boolean {
  return scope.some(
    (entry) => covers(entry, path) || (/test|spec/i.test(path + entry) && unitOf(entry) === unitOf(path)),
  );
}
