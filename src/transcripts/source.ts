import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { decodeText, readBytes } from "../project/files.ts";
import { isObject, type JsonObject, parseObject } from "../project/json.ts";
import { fingerprint } from "../project/text.ts";
import type { Candidate } from "./format.ts";
import { chunksOf, isCompressed, linesOf } from "./lines.ts";
import { leadingRecords, recordsOnLine, withoutBareNumbers } from "./salvage.ts";
import { type Trial, trialOf } from "./trial.ts";

/** Records that were read together, and the byte at which reading can resume after them, if it can. */
export interface Portion {
  records: JsonObject[];
  end?: number;
  /** It was a line from which nothing could be read. */
  damaged?: boolean;
}

/** Something that holds records: a file, a folder of events, or one session of a database. */
export interface Source extends Candidate {
  /** Tells apart the sources that share a path. */
  part?: string;
  /** The file in which its session begins, where that is another. */
  head?: string;
  /** Changes whenever there may be more to read. */
  stamp: string;
  /** When its sessions began, for formats that do not say. */
  modifiedAt: string;
  /** What a benchmark's harness wrote about it. */
  trial?: Trial;
  /** A source that is read whole gives an array. */
  portions(offset: number): Iterable<Portion>;
}

const MOST_DOCUMENT_BYTES = 128 * 1024 * 1024;
/** What `opencode export` says first, which some versions print along with the document. */
const PREAMBLE = /^\s*Exporting session: [\w-]*/;

function* jsonLines(chunks: Iterable<Buffer>, offset: number): Generator<Portion> {
  let end = offset;
  for (const line of linesOf(chunks, offset)) {
    if (line.closed) {
      end = line.end;
      const records = recordsOnLine(line.text);
      yield { records, end, damaged: line.tooLong || (records.length === 0 && line.text.trim() !== "") };
    } else {
      const { records, length } = leadingRecords(line.text);
      const isWhole = length > 0 && length === line.text.length;
      yield { records, end: isWhole ? line.end : end + Buffer.byteLength(line.text.slice(0, length)) };
    }
  }
}

/** Each line of a text file is the record `{ line }`. */
function* textLines(file: string): Generator<Portion> {
  for (const { text } of linesOf(chunksOf(file))) yield { records: [{ line: text.replace(/^\ufeff|\r?\n$/g, "") }] };
}

/** Refuses a document that is too large to parse at once, or is not valid. */
function readDocument(file: string): unknown {
  const chunks: Buffer[] = [];
  let length = 0;
  for (const chunk of chunksOf(file)) {
    length += chunk.length;
    if (Math.max(length, statSync(file).size) > MOST_DOCUMENT_BYTES) {
      const limit = `${MOST_DOCUMENT_BYTES / 1024 / 1024} MB`;
      throw new CarryoverError("TOO_LARGE", `It is one JSON document of over ${limit}. Only JSON Lines can be larger.`);
    }
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks)).replace(PREAMBLE, "");
  try {
    return parseObject(text) ?? JSON.parse(withoutBareNumbers(text));
  } catch (error) {
    // The parser quotes the text, which may hold a secret.
    const where = /position \d+/.exec(messageOf(error))?.[0];
    throw new CarryoverError(
      "INVALID_FILE",
      `It is not valid JSON${where ? ` at ${where}` : ""}. It may be cut short.`,
    );
  }
}

type Layout = "lines" | "document" | "text";

/** A JSON Lines file may begin with a torn record, so its second line has a say. */
function layoutOf(chunks: Iterable<Buffer>): Layout {
  const lines: string[] = [];
  for (const { text, tooLong } of linesOf(chunks)) {
    if (tooLong && lines.length === 0) return "document";
    if (/\S/.test(text) && lines.push(text.trim()) === 2) break;
  }
  const [first = "", second = ""] = lines;
  if (PREAMBLE.test(first)) return "document";
  if (/^\[\s*(?:[{\]]|$)/.test(first)) return "document";
  if (!first.startsWith("{")) return !first.startsWith("#") && /^\{ ?"/.test(second) ? "lines" : "text";
  const spansLines = second !== "" && !second.startsWith("{") && leadingRecords(first).records.length === 0;
  return spansLines ? "document" : "lines";
}

/** Harbor names the later parts of a trajectory after the first, and they may be met before it. */
function headOf(file: string): string | undefined {
  const head = file.replace(/\.cont-\d+\.json$/, ".json");
  return head !== file && existsSync(head) ? head : undefined;
}

function* withoutEnds(portions: Iterable<Portion>): Generator<Portion> {
  for (const portion of portions) yield { ...portion, end: undefined };
}

export function fileSource({ path, cwd }: Candidate): Source {
  const { size, mtime, mtimeMs } = statSync(path);
  const trial = trialOf(path);
  let compressed: boolean | undefined;
  let layout: Layout | undefined;
  return {
    path,
    cwd,
    head: headOf(path),
    trial,
    // A trial is scored after its transcript is complete.
    stamp: `${size} ${mtimeMs} ${trial?.reward}`,
    modifiedAt: mtime.toISOString(),
    portions(offset) {
      if (size === 0) throw new CarryoverError("INVALID_FILE", "It is empty.");
      compressed ??= isCompressed(path);
      layout ??= layoutOf(chunksOf(path, 0, compressed));
      if (layout === "text") return textLines(path);
      if (layout === "document") return [{ records: [readDocument(path)].flat().filter(isObject) }];
      return compressed ? withoutEnds(jsonLines(chunksOf(path), 0)) : jsonLines(chunksOf(path, offset, false), offset);
    },
  };
}

/** Identifies what a file holds before `offset`, to tell one that grew from one that was rewritten. */
export function markAt(file: string, offset: number): string {
  const length = Math.min(offset, 1024);
  return fingerprint(Buffer.concat([readBytes(file, 0, length), readBytes(file, offset - length, length)]).toString());
}

/** Identifies a source, however its path was spelled. */
export function sourceName({ path, part }: Source): string {
  return part ? `${resolve(path)}#${part}` : resolve(path);
}
