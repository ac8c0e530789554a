import { sessionKey } from "../journal/journal.ts";
import { CarryoverError } from "../project/errors.ts";
import type { Format } from "./format.ts";
import { FORMATS } from "./formats.ts";
import { type Entry, newReading, type Reading } from "./reading.ts";
import { Recorder } from "./recorder.ts";
import { markAt, type Source } from "./source.ts";
import { type Trial, trialOf } from "./trial.ts";

/** How far a source has been read. */
export interface Bookmark {
  format: string;
  stamp: string;
  /** Absent for a source that can only be read whole. */
  position?: { offset: number; mark: string };
  reading: Reading;
}

/** Records looked at before a file is called unrecognised. Bookkeeping may come before the first telling one. */
const MOST_UNTELLING_RECORDS = 200;

function detect(source: Source): { format: Format; continuation?: string } {
  let untelling = 0;
  for (const { records } of source.portions(0)) {
    for (const record of records) {
      const format = FORMATS.find((candidate) => candidate.recognises(record));
      if (format) return { format, continuation: format.continuation?.(record, source.path) };
    }
    untelling += records.length || 1;
    if (untelling > MOST_UNTELLING_RECORDS) break;
  }
  const titles = [...new Set(FORMATS.map((format) => format.title))].join(", ");
  throw new CarryoverError(
    "INVALID_FILE",
    `It is not a transcript that Carryover reads. It reads UTF-8 files of: ${titles}.`,
  );
}

/** A source in a known format, which can be read from its start or from a bookmark. */
export class Transcript {
  readonly source: Source;
  readonly format: Format;
  /** The file in which its session goes on. */
  readonly continuation: string | undefined;
  /** Its first session's key, root and first event's time; absent when it holds no event. */
  readonly opening?: { key: string; root: string; at: string };
  /** The id of the session that it says it was forked from. */
  parent?: string;
  /** Set once it has been read to its end. */
  bookmark?: Bookmark;
  readonly #roots: string[];
  readonly #trial: Trial | undefined;

  /** Throws when the source is no transcript. `roots` are the importing repository's working trees. */
  constructor(source: Source, roots: string[]) {
    this.source = source;
    ({ format: this.format, continuation: this.continuation } = detect(source));
    this.#roots = roots;
    this.#trial = trialOf(source.path);
    const [first] = this.entries();
    this.opening = first && { key: sessionKey(first.session), root: first.session.root, at: first.event.at };
  }

  /** Whether the source has only grown since the bookmark was made. */
  #continues(bookmark: Bookmark | undefined): bookmark is Bookmark & Required<Pick<Bookmark, "position">> {
    const position = bookmark?.position;
    return position !== undefined && markAt(this.source.path, position.offset) === position.mark;
  }

  *entries(from?: Bookmark): Generator<Entry> {
    const { source, format } = this;
    const { startedAt = source.modifiedAt, reward, session: trial } = this.#trial ?? {};
    const resumed = this.#continues(from) ? structuredClone(from) : undefined;
    const setting = { file: source.path, cwd: source.cwd, roots: this.#roots, trial };
    const log = new Recorder(setting, resumed?.reading ?? newReading(startedAt));
    let offset = resumed?.position.offset;
    for (const { records, end } of source.portions(offset ?? 0)) {
      for (const record of records) format.read(record, log);
      offset = end;
      this.parent = log.parent;
      yield* log.take();
    }
    format.end?.(log);
    log.finish();
    if (reward !== undefined) log.reward(reward);
    yield* log.take();
    const position = offset === undefined ? undefined : { offset, mark: markAt(source.path, offset) };
    this.bookmark = { format: format.name, stamp: source.stamp, position, reading: log.save() };
  }
}
