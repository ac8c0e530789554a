import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { CarryoverError, messageOf } from "../project/errors.ts";
import { listFolder } from "../project/files.ts";
import type { Candidate } from "./format.ts";
import { fileSource, type Source } from "./source.ts";
import { isHarborTrial } from "./trial.ts";

export interface Skipped {
  path: string;
  reason: string;
}

const OTHER_FOLDERS = new Set([".git", "node_modules", "tool-results"]);
/** What hosts and harnesses keep beside their transcripts. */
const SIDECAR = /^(?:result|report|config|lock|sessions-index|logs|.*\.meta)\.json$/;
const TRANSCRIPT_NAME = /\.(?:jsonl?|ndjson|traj|zst)$/i;

/** Gathers the sources that paths stand for, and the reasons why some cannot be read. */
export class Collection {
  readonly skipped: Skipped[] = [];
  readonly #sources = new Map<string, Source>();
  /** Files that nobody named and that do not look like transcripts. They are read if they prove to be. */
  readonly #incidental = new Set<string>();

  get sources(): Source[] {
    return [...this.#sources.values()];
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

  /** Adds a file, or everything under a folder. */
  add({ path, cwd }: Candidate): void {
    this.attempt(path, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) throw new CarryoverError("NOT_FOUND", "There is no such file or folder.");
      if (stats.isDirectory()) this.#addFolder(path, cwd);
      else if (stats.isFile()) this.#keep([fileSource({ path, cwd })]);
      else throw new CarryoverError("INVALID_FILE", "It is not a regular file. Save it to one first.");
    });
  }

  #keep(sources: Source[]): void {
    for (const source of sources) this.#sources.set(sourceName(source), source);
  }

  #addFolder(folder: string, cwd: string | undefined): void {
    if (isHarborTrial(folder)) {
      // Beside its trajectory, a trial may keep the agent's own log of the same steps.
      const agent = join(folder, "agent");
      const trajectories = listFolder(agent).filter((name) => /^trajectory(?:\.cont-\d+)?\.json$/.test(name));
      for (const path of trajectories.length > 0 ? trajectories.sort().reverse() : ["."])
        this.add({ path: join(agent, path) });
      return;
    }
    const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      const path = join(folder, entry.name);
      // A linked folder can lead in a circle.
      const isLinkedFolder = entry.isSymbolicLink() && !statSync(path, { throwIfNoEntry: false })?.isFile();
      if (isLinkedFolder || OTHER_FOLDERS.has(entry.name)) continue;
      const looksLikeOne = TRANSCRIPT_NAME.test(entry.name) && !SIDECAR.test(entry.name);
      if (!entry.isDirectory() && !looksLikeOne) this.#incidental.add(path);
      this.add({ path, cwd });
    }
  }
}

/** Identifies a source, however its path was spelled. */
export function sourceName({ path, part }: Source): string {
  return part ? `${resolve(path)}#${part}` : resolve(path);
}
