import { Decompress } from "fzstd";
import { readBytes } from "../project/files.ts";

const FIRST_CHUNK_BYTES = 16 * 1024;
const CHUNK_BYTES = 1024 * 1024;
/** Small, because a few compressed bytes can stand for very many. */
const COMPRESSED_CHUNK_BYTES = 4 * 1024;
const MOST_LINE_BYTES = 64 * 1024 * 1024;
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

export function isCompressed(file: string): boolean {
  return readBytes(file, 0, ZSTD_MAGIC.length).equals(ZSTD_MAGIC);
}

function* plainChunks(file: string, offset: number): Generator<Buffer> {
  // Most files are opened only to see whose they are.
  for (let position = offset, length = FIRST_CHUNK_BYTES; ; length = Math.min(length * 16, CHUNK_BYTES)) {
    const chunk = readBytes(file, position, length);
    position += chunk.length;
    yield chunk;
    if (chunk.length < length) return;
  }
}

function* decompressedChunks(file: string): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for (const chunk of plainChunks(file, 0)) {
    for (let start = 0; start < chunk.length; start += COMPRESSED_CHUNK_BYTES) {
      stream.push(chunk.subarray(start, start + COMPRESSED_CHUNK_BYTES));
      yield* ready.splice(0);
    }
  }
}

/** A file's content, a piece at a time. A compressed file is always read from its start. */
export function chunksOf(file: string, offset = 0, compressed = isCompressed(file)): Generator<Buffer> {
  return compressed ? decompressedChunks(file) : plainChunks(file, offset);
}

export interface Line {
  text: string;
  /** The byte after it. */
  end: number;
  /** False for a last line without a newline, which its host may still be writing. */
  closed: boolean;
  /** Its text was not kept. */
  tooLong?: boolean;
}

/** Splits a file's content, from byte `offset`, into lines. One too long to be a record reads as empty. */
export function* linesOf(chunks: Iterable<Buffer>, offset = 0): Generator<Line> {
  let pieces: Buffer[] = [];
  let length = 0;
  let end = offset;
  const take = (closed: boolean): Line => {
    const text = Buffer.concat(pieces).toString();
    const tooLong = length > MOST_LINE_BYTES;
    end += length;
    pieces = [];
    length = 0;
    return { text, end, closed, tooLong };
  };
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(10, start);
      if (newline >= 0 && length === 0) {
        // Nearly every line lies within one chunk.
        end += newline + 1 - start;
        yield { text: chunk.toString("utf8", start, newline + 1), end, closed: true };
        start = newline + 1;
        continue;
      }
      const piece = chunk.subarray(start, newline < 0 ? chunk.length : newline + 1);
      start += piece.length;
      length += piece.length;
      if (length > MOST_LINE_BYTES) pieces = [];
      else pieces.push(piece);
      if (newline >= 0) yield take(true);
    }
  }
  if (length > 0) yield take(false);
}
