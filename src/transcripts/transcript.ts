import { sessionKey } from "../journal/journal.ts";
import { CarryoverError } from "../project/errors.ts";
import type { Setting } from "./conversation.ts";
import type { Format } from "./format.ts";
import { FORMATS, MEMORY_FORMATS } from "./formats.ts";
import { contentId } from "./identity.ts";
import { type Checkout, type Counts, type Entry, isUndated, newReading, type Reading } from "./reading.ts";
import { Recorder } from "./recorder.ts";
import { markAt, type Portion, type Source } from "./source.ts";
import { beginsWith, extend, newStory, type Story } from "./story.ts";

/** What a source holds, as `import` reports it. */
export interface Tally extends Counts {
  format: string;
  edited: string[];
  unknownTools?: Reading["unknownTools"];
}

/** How far a source has been read. */
export interface Bookmark {
  stamp: string;
  tally: Tally;
  span?: Span;
  /** The id that its content gave it, which it keeps as it grows. */
  contentId?: string;
  story?: Story;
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

function detect(portions: Iterable<Portion>, path: string): { format: Format; continuation?: string } {
  let untelling = 0;
  for (const { records } of portions) {
    for (const record of records) {
      const format = FORMATS.find((candidate) => candidate.recognises(record));
      if (format) return { format, continuation: format.continuation?.(record, path) };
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
  readonly opening: (Entry & { parent?: string; isExport: boolean; checkout?: Checkout }) | undefined;
  /**
   * Present when the source has only grown since the earlier import. One without times is read again from its start,
   * since nothing else tells a command that it repeats from the one that is journalled.
   */
  readonly resume: Bookmark["resume"];
  /** Set once it has been read to its end. */
  bookmark?: Bookmark;
  readonly #setting: Setting;
  #contentId: string | undefined;

  /** Throws when the source is no transcript. `roots` are the importing repository's working trees. */
  constructor(source: Source, roots: string[], earlier?: Bookmark) {
    this.source = source;
    const portions = source.portions(0);
    const fromStart = (): Iterable<Portion> => (Array.isArray(portions) ? portions : source.portions(0));
    ({ format: this.format, continuation: this.continuation } = detect(portions, source.path));
    this.#setting = this.#settingAmong(roots);
    if (earlier?.resume && markAt(source.path, earlier.resume.offset) === earlier.resume.mark) {
      this.#contentId = earlier.contentId;
      if (!isUndated(earlier.resume.reading.at)) this.resume = earlier.resume;
    } else if (earlier?.story) {
      // A document is written anew as it grows, and so is one that another run replaces.
      this.#contentId = earlier.contentId;
      if (!beginsWith(this.#read(this.#recorder(), fromStart()), earlier.story)) this.#contentId = undefined;
    }
    const log = this.#recorder();
    const first = this.#read(log, fromStart()).next();
    this.opening = first.done
      ? undefined
      : { ...first.value, parent: log.parent, isExport: log.isExport, checkout: log.checkout };
  }

  /** Not in the constructor, where its function would keep the parsed document alive until the import ends. */
  #settingAmong(roots: string[]): Setting {
    const { source } = this;
    return {
      file: source.path,
      cwd: source.cwd,
      roots,
      trial: source.trial?.session,
      contentId: () => (this.#contentId ??= contentId(source.head ?? source.path)),
    };
  }

  #recorder(reading = newReading()): Recorder {
    return new Recorder(this.#setting, reading);
  }

  /** What has no time of its own is dated by its trial or its file, in its order. */
  #dated(entry: Entry): Entry {
    const { session, event } = entry;
    if (!isUndated(event.at)) return this.format.localTimes ? { ...entry, undated: true } : entry;
    const start = Date.parse(this.source.trial?.startedAt ?? this.source.modifiedAt);
    return { session, event: { ...event, at: new Date(start + Date.parse(event.at)).toISOString() }, undated: true };
  }

  /** Returns the byte at which a later reading can resume. */
  *#read(log: Recorder, portions: Iterable<Portion>, willResume = false): Generator<Entry, number | undefined> {
    let offset = this.resume?.offset;
    for (const { records, end, damaged } of portions) {
      for (const record of records) this.format.read(record, log);
      offset = end;
      if (damaged) log.lostLine();
      for (const entry of log.take()) yield this.#dated(entry);
    }
    this.format.end?.(log);
    log.finish({ resultsMayCome: willResume && offset !== undefined });
    // The score is the whole session's, and closes the last file of its main agent.
    const reward = this.continuation || this.opening?.event.agent ? undefined : this.source.trial?.reward;
    if (reward !== undefined) log.reward(reward, this.source.trial?.timedOut);
    for (const entry of log.take()) yield this.#dated(entry);
    return offset;
  }

  /** The events that have not been read before. For a reader that will resume, a call waits for its result. */
  *entries(willResume: boolean): Generator<Entry> {
    const { source, opening } = this;
    const format = this.format.name;
    const log = this.#recorder(structuredClone(this.resume?.reading));
    const steps = this.#read(log, source.portions(this.resume?.offset ?? 0), willResume);
    const story = newStory();
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      if (this.#contentId) extend(story, step.value.event);
      yield step.value;
    }
    const offset = step.value;
    const reading = log.save();
    const edited = [...new Set([...reading.edited, ...reading.open.flatMap(({ edits = [] }) => edits)])];
    this.bookmark = {
      stamp: source.stamp,
      tally: { format, ...reading.counts, edited, unknownTools: reading.unknownTools },
      span:
        opening && !opening.undated
          ? { key: sessionKey(opening.session), format, from: opening.event.at, to: reading.at }
          : undefined,
      contentId: this.#contentId,
      story: this.#contentId && !this.resume ? story : undefined,
      resume: offset === undefined ? undefined : { offset, mark: markAt(source.path, offset), reading },
    };
  }
}
