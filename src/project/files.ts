import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { writeFileSync } from "atomically";
import { CarryoverError, codeOf } from "./errors.ts";

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Undefined when nothing is there, as when a file has taken the place of a folder above it. */
export function statOf(path: string): Stats | undefined {
  return unlessMissing(() => statSync(path, { throwIfNoEntry: false }));
}

/** The same, of a link itself. */
export function lstatOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }));
}

const ENCODINGS_BY_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** Bytes as text: UTF-8, or the UTF-16 that a byte-order mark names. When `strict`, what is not valid is an error. */
export function decodeText(bytes: Uint8Array, { strict = false } = {}): string {
  try {
    return new TextDecoder(ENCODINGS_BY_MARK[`${bytes[0]},${bytes[1]}`], { fatal: strict }).decode(bytes);
  } catch (error) {
    if (!strict) throw error;
    const line = decodeText(bytes).split("\ufffd")[0]?.split("\n").length;
    throw new CarryoverError("INVALID_FILE", `Line ${line} is not UTF-8 text. Save the file as UTF-8.`);
  }
}

/** A file's text, or undefined when there is no such file. Words that will be told or written back are read strictly. */
export function readText(file: string, options?: { strict: boolean }): string | undefined {
  // Most files that are asked for are not there, and asking first costs a tenth of the error.
  const stats = statOf(file);
  // Node's own error does not name the file.
  if (stats?.isDirectory()) throw Object.assign(new Error(`${file} is a folder.`), { code: "EISDIR", path: file });
  return stats && unlessMissing(() => decodeText(readFileSync(file), options));
}

/** Up to `length` bytes from `start`; a negative start counts from the end. Empty when there is no such file. */
export function readBytes(file: string, start: number, length = Number.POSITIVE_INFINITY): Buffer {
  const descriptor = unlessMissing(() => openSync(file, "r"));
  if (descriptor === undefined) return Buffer.alloc(0);
  try {
    const { size } = fstatSync(descriptor);
    const from = start < 0 ? Math.max(0, size + start) : start;
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size - from)));
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, from));
  } finally {
    closeSync(descriptor);
  }
}

/** A folder's entries; empty when there is no such folder. */
export function listFolder(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

interface WriteOptions {
  draftFolder?: string;
  /** Return only when the file would survive a power cut. */
  flush?: boolean;
}

/** A file's name is kept in its folder. Windows and some file systems cannot flush one. */
function flushFolder(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    if (codeOf(error) !== "EINVAL" && codeOf(error) !== "ENOTSUP") throw error;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Replaces a file in one step, creating its folder. A symbolic link and the file's mode are kept. The text is first
 * written beside the file, or in `draftFolder`.
 */
export function writeText(file: string, text: string, { draftFolder, flush = false }: WriteOptions = {}): void {
  const tmpCreate = draftFolder ? () => join(draftFolder, randomUUID()) : undefined;
  try {
    writeFileSync(file, text, { fsync: flush, tmpCreate });
    if (flush) flushFolder(dirname(file));
  } catch (error) {
    // The library hides why it could not make the folder.
    if (codeOf(error) === "ENOENT") mkdirSync(dirname(file), { recursive: true });
    throw error;
  }
}

/** Creates a folder that other users cannot enter, or closes one that is there. */
export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (statSync(folder).mode & 0o077) chmodSync(folder, 0o700);
}

/** Writes a file that other users can at no moment read. */
export function writePrivateText(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, text, { fsync: false, mode: 0o600 });
}
