import type { JsonObject } from "../project/json.ts";
import type { Recorder } from "./recorder.ts";
import type { Source } from "./source.ts";

/** A file that may be one of a repository's sessions. `cwd` is for formats that do not record where they ran. */
export interface Candidate {
  path: string;
  cwd?: string;
  /** Why it cannot be told from another project's. It is then named, and not read. */
  doubt?: string;
}

/**
 * One way of writing a session down. A record is a line of a JSON Lines file, an item of a JSON array, or a whole
 * JSON document, so a reader need not know how its file is laid out.
 */
export interface Format {
  /** As `import --json` reports it. */
  name: string;
  title: string;
  /** Whether only this format has such a record. */
  recognises(record: JsonObject): boolean;
  /** Keeps whatever it must remember in `log.notes`, so that reading can stop and resume after any record. */
  read(record: JsonObject, log: Recorder): void;
  /** Called after the last record, for a reader that holds something back. */
  end?(log: Recorder): void;
  /** The sources in a database or a folder of its own; undefined for any other path. */
  sources?(path: string, isFolder: boolean): Source[] | undefined;
  /** The file in which a record says that its session goes on. */
  continuation?(record: JsonObject, file: string): string | undefined;
  /** Where the host keeps the sessions that may have run in these working trees. */
  discover?(roots: string[]): Candidate[];
  /** A fork starts with a copy of its parent's history, with the same call ids. */
  copiesHistory?: boolean;
  /** Its times have no zone, so they read differently when the machine's changes. */
  localTimes?: boolean;
}
