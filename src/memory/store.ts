import type { Session, Step } from "../journal/event.ts";
import type { Config } from "../project/config.ts";
import type { Project } from "../project/project.ts";
import type { Database } from "../project/sqlite.ts";
import type { Place } from "./places.ts";

/** One checkout's memory, opened. */
export interface Store {
  project: Project;
  config: Config;
  /** What is wrong in the config file. Defaults stand in for it. */
  configProblems?: string[];
  db: Database;
  /** The folders whose records this checkout sees, the most authoritative first. */
  places: Place[];
  /** A backtest replaces this with the time of the event that it replays. */
  now: () => Date;
}

/** Steps of one session that the index has not seen yet. */
export interface Batch {
  key: string;
  session: Session;
  steps: Step[];
}

/**
 * Keeps tables that are derived from the journals. Live, imported and replayed sessions all arrive this way, in
 * a transaction, and arrive again when the index is rebuilt: whatever a digester writes to files must bear that.
 */
export interface Digester {
  /** SQL that creates its tables. Any change to this text starts a new index. */
  schema: string;
  digest(store: Store, batch: Batch): void;
}
