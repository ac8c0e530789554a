import { sessionKey } from "../journal/journal.ts";
import { CarryoverError } from "../project/errors.ts";
import type { Setting } from "./conversation.ts";
import type { Format } from "./format.ts";
import { FORMATS, MEMORY_FORMATS } from "./formats.ts";
import { contentId } from "./identity.ts";
import { type Counts, type Entry, isUndated, newReading, type Reading } from "./reading.ts";
import { Recorder } from "./recorder.ts";
import { markAt, type Source } from "./source.ts";
import { type Trial, trialOf } from "./trial.ts";

/** What a source holds, as `import` reports it. */
export interface Tally extends Counts {
  format: string;
  edited: string[];
}

/** How far a source has been read. */
export interface Bookmark {
  stamp: string;
  tally: Tally;
  span?: Span;
  /** The id that its content gave it, which it keeps as it grows. */
  contentId?: string;
  /** Absent for a source that can only be read whole. */
  resume?: { offset: number; mark: string; reading: Reading };
}

/** When a session's transcript begins and ends. */
export interface Span {
  key: string;
  format: string;
  from: string;
  to: string;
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
  const titles = (formats: { title: string }[]): string => [...new Set(formats.map(({ title }) => title))].join(", ");
  const known = `Transcripts, in UTF-8: ${titles(FORMATS)}. Memory folders: ${titles(MEMORY_FORMATS)}.`;
  throw new CarryoverError("INVALID_FILE", `It is in no format that Carryover reads. ${known}`);
}

/** A source in a known format, to be read from its start or from where an earlier import stopped. */
export class Transcript {
  readonly source: Source;
  readonly format: Format;
  /** The file in which its session goes on. */
  readonly continuation: string | undefined;
  /** Its first event, and the id of the session that it says it was forked from. Absent when it holds no event. */
  readonly opening: (Entry & { parent?: string }) | undefined;
  /**
   * Present when the source has only grown since the earlier import. One without times is read again from its start,
   * since nothing else tells a command that it repeats from the one that is journalled.
   */
  readonly resume: Bookmark["resume"];
  /** Set once it has been read to its end. */
  bookmark?: Bookmark;
  readonly #setting: Setting;
  readonly #trial: Trial | undefined;
  #contentId: string | undefined;

  /** Throws when the source is no transcript. `roots` are the importing repository's working trees. */
  constructor(source: Source, roots: string[], earlier?: Bookmark) {
    this.source = source;
    ({ format: this.format, continuation: this.continuation } = detect(source));
    this.#trial = trialOf(source.path);
    this.#setting = {
      file: source.path,
      cwd: source.cwd,
      roots,
      trial: this.#trial?.session,
      contentId: () => (this.#contentId ??= contentId(source.head ?? source.path)),
    };
    if (earlier?.resume && markAt(source.path, earlier.resume.offset) === earlier.resume.mark) {
      this.#contentId = earlier.contentId;
      if (!isUndated(earlier.resume.reading.at)) this.resume = earlier.resume;
    }
    const log = this.#recorder();
    const first = this.#read(log, 0).next();
    this.opening = first.done ? undefined : { ...first.value, parent: log.parent };
  }

  #recorder(reading = newReading()): Recorder {
    return new Recorder(this.#setting, reading);
  }

  /** What has no time of its own is dated by its trial or its file, in its order. */
  #dated(entry: Entry): Entry {
    const { session, event } = entry;
    if (!isUndated(event.at)) return this.format.localTimes ? { ...entry, undated: true } : entry;
    const start = Date.parse(this.#trial?.startedAt ?? this.source.modifiedAt);
    return { session, event: { ...event, at: new Date(start + Date.parse(event.at)).toISOString() }, undated: true };
  }

  /** Returns the byte at which a later reading can resume. */
  *#read(log: Recorder, from: number, willResume = false): Generator<Entry, number | undefined> {
    let offset = from || undefined;
    for (const { records, end, damaged } of this.source.portions(from)) {
      for (const record of records) this.format.read(record, log);
      offset = end;
      if (damaged) log.lostLine();
      for (const entry of log.take()) yield this.#dated(entry);
    }
    this.format.end?.(log);
    log.finish({ resultsMayCome: willResume && offset !== undefined });
    if (this.#trial?.reward !== undefined) log.reward(this.#trial.reward);
    for (const entry of log.take()) yield this.#dated(entry);
    return offset;
  }

  /** The events that have not been read before. For a reader that will resume, a call waits for its result. */
  *entries(willResume: boolean): Generator<Entry> {
    const { source, opening } = this;
    const format = this.format.name;
    const log = this.#recorder(structuredClone(this.resume?.reading));
    const offset = yield* this.#read(log, this.resume?.offset ?? 0, willResume);
    const reading = log.save();
    const edited = [...new Set([...reading.edited, ...reading.open.flatMap(({ edits = [] }) => edits)])];
    this.bookmark = {
      stamp: source.stamp,
      tally: { format, ...reading.counts, edited },
      span:
        opening && !opening.undated
          ? { key: sessionKey(opening.session), format, from: opening.event.at, to: reading.at }
          : undefined,
      contentId: this.#contentId,
      resume: offset === undefined ? undefined : { offset, mark: markAt(source.path, offset), reading },
    };
  }
}
