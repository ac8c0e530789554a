import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { listFolder } from "../project/files.ts";
import type { Candidate } from "./format.ts";
import { FORMATS, MEMORY_FORMATS } from "./formats.ts";
import type { MemoryFormat } from "./memories/memory-format.ts";
import type { Checkout } from "./reading.ts";
import { fileSource, type Source, sourceName } from "./source.ts";
import { type Bookmark, Transcript } from "./transcript.ts";
import { isHarborTrial } from "./trial.ts";

export interface Skipped {
  path: string;
  reason: string;
}

export type IsOurs = (folder: string, checkout?: Checkout) => boolean;

const OTHER_FOLDERS = new Set([".git", "node_modules", "tool-results"]);
const TRANSCRIPT_NAME = /\.(?:jsonl?|ndjson|traj|zst)$/i;
/** What hosts and harnesses keep beside their transcripts. */
const SIDECAR = /^(?:result|report|config|lock|sessions-index|logs|.*\.meta)\.json$/;
const TRAJECTORY = /^trajectory(?:\.cont-\d+)?\.json$/;

/** The sources and memory folders that paths stand for, and the reasons why some cannot be read. */
export class Collection {
  readonly skipped: Skipped[] = [];
  readonly memories = new Map<string, MemoryFormat>();
  readonly roots: string[];
  readonly #sources = new Map<string, Source>();
  /** Files that nobody named and that do not look like transcripts. They are read if they prove to be. */
  readonly #incidental = new Set<string>();
  readonly #isOurs: IsOurs | undefined;

  /** `isOurs` is for discovery, which looks where hosts keep the sessions of every project. */
  constructor(roots: string[], isOurs?: IsOurs) {
    this.roots = roots;
    this.#isOurs = isOurs;
  }

  /** It also yields the continuations that opening a source turns up. */
  get sources(): Iterable<Source> {
    return this.#sources.values();
  }

  /** Runs `work`. If it fails, the path is noted as skipped and the rest go on. */
  attempt<T>(path: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#skip(path, error);
      return undefined;
    }
  }

  /** The same for a stream: what came before the fault is kept. */
  *guard<T>(path: string, stream: Iterable<T>): Generator<T> {
    try {
      yield* stream;
    } catch (error) {
      this.#skip(path, error);
    }
  }

  #skip(path: string, cause: unknown): void {
    if (!this.#incidental.has(path)) this.skipped.push({ path, reason: messageOf(cause) });
  }

  /** Adds a path that the user gave, about which nothing is passed over in silence. */
  addNamed(path: string): void {
    this.add({ path });
    this.#incidental.delete(path);
  }

  /** Adds a file, or everything under a folder. */
  add({ path, cwd }: Candidate): void {
    this.attempt(path, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) throw new CarryoverError("NOT_FOUND", "There is no such file or folder.");
      if (!stats.isFile() && !stats.isDirectory()) {
        throw new CarryoverError("INVALID_FILE", "It is not a regular file. Save it to one first.");
      }
      if (stats.isFile() && stats.size === 0) this.#incidental.add(path);
      const [own] = FORMATS.map((format) => format.sources?.(path, stats.isDirectory())).filter(Boolean);
      if (!own && stats.isDirectory()) this.#addFolder(path, cwd);
      else for (const source of own ?? [fileSource({ path, cwd })]) this.#sources.set(sourceName(source), source);
    });
  }

  /** False when the folder is no tool's memory. */
  addMemory(folder: string): boolean {
    const format = memoryFormatOf(folder);
    if (format) this.memories.set(folder, format);
    return format !== undefined;
  }

  #addFolder(folder: string, cwd: string | undefined): void {
    // Discovery chooses memory folders by itself: one that lies among transcripts may be another project's.
    if (!this.#isOurs && this.addMemory(folder)) return;
    if (isHarborTrial(folder)) {
      // Beside its trajectory, a trial may keep the agent's own log of the same steps.
      const agent = join(folder, "agent");
      const trajectories = listFolder(agent).filter((name) => TRAJECTORY.test(name));
      const names = trajectories.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
      for (const name of names.length > 0 ? names : ["."]) this.add({ path: join(agent, name) });
      return;
    }
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const path = join(folder, entry.name);
      // A linked folder can lead in a circle.
      const isLinkedFolder = entry.isSymbolicLink() && existsSync(path) && statSync(path).isDirectory();
      if (isLinkedFolder || OTHER_FOLDERS.has(entry.name)) continue;
      const looksLikeOne = TRANSCRIPT_NAME.test(entry.name) && !SIDECAR.test(entry.name);
      if (!entry.isDirectory() && !looksLikeOne) this.#incidental.add(path);
      this.add({ path, cwd });
    }
  }

  /** Undefined when the source is no transcript, or is another project's. */
  open(source: Source, earlier?: Bookmark): Transcript | undefined {
    if (source.cwd && this.#isOurs?.(source.cwd) === false) return undefined;
    const transcript = this.attempt(source.path, () => new Transcript(source, this.roots, earlier));
    const next = transcript?.continuation;
    if (next && existsSync(next)) {
      if (!this.#sources.has(resolve(next))) this.add({ path: next });
      const following = this.#sources.get(resolve(next));
      if (following) following.head ??= source.head ?? source.path;
    }
    const opening = transcript?.opening;
    return this.#isOurs?.(opening?.session.root ?? "", opening?.checkout) === false ? undefined : transcript;
  }
}

function memoryFormatOf(folder: string): MemoryFormat | undefined {
  const names = listFolder(folder).map((name) => name.toLowerCase());
  return MEMORY_FORMATS.find((format) => format.recognises(names, folder));
}
