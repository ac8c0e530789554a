import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Deadline, NO_DEADLINE } from "../../project/deadline.ts";
import { decodeText, listFolder, readBytes } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import { languageOf } from "../languages/table.ts";
import { listFiles } from "../list-files.ts";
import { ParserProcess } from "../parsing/parser-process.ts";
import type { MapCache } from "./database.ts";
import { contentId, dropUnused, type FileEntry, saveFiles, storedStamps } from "./rows.ts";
import { isMinified, isSkippedContent, isSkippedPath, MAX_FILE_BYTES, SAMPLE_BYTES } from "./skip.ts";

/** Each parser holds about 100 MB, and is worth starting only for a fair number of files. */
const MOST_PARSERS = 3;
const FILES_PER_PARSER = 40;
/** Files saved in one transaction. What is saved survives an interruption. */
const BATCH = 200;

export interface RefreshOptions {
  deadline?: Deadline;
  mostParsers?: number;
  onProgress?: (done: number, total: number) => void;
}

/** A file may vanish, or be closed to us, at any moment. It is then not part of the map. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function currentStamps(project: Project): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const path of listFiles(project)) {
    const stats = isSkippedPath(path) ? undefined : ifReadable(() => lstatSync(`${project.root}/${path}`));
    if (stats?.isFile() && stats.size <= MAX_FILE_BYTES) {
      stamps.set(path, `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`);
    }
  }
  return stamps;
}

async function examine(
  cache: MapCache,
  root: string,
  path: string,
  parser: ParserProcess,
): Promise<Omit<FileEntry, "path" | "stamp">> {
  const language = languageOf(path);
  const text = ifReadable(() => decodeText(readBytes(join(root, path), 0, language ? MAX_FILE_BYTES : SAMPLE_BYTES)));
  if (text === undefined || isSkippedContent(text) || (language && isMinified(text))) return { mapped: false };
  if (!language) return { mapped: true };
  const hash = createHash("sha256").update(language.grammar).update(text).digest("base64");
  return { mapped: true, hash, tags: contentId(cache, hash) ? undefined : await parser.parse({ path, text }) };
}

/** Brings the cache up to date with the working tree. Returns false if the deadline passed first. */
export async function refreshCache(project: Project, cache: MapCache, options: RefreshOptions = {}): Promise<boolean> {
  const { deadline = NO_DEADLINE, mostParsers = MOST_PARSERS, onProgress } = options;
  const stored = storedStamps(cache);
  const current = currentStamps(project);
  const gone = [...stored.keys()].filter((path) => !current.has(path));
  const waiting = [...current].filter(([path, stamp]) => stored.get(path) !== stamp);
  const total = waiting.length;
  if (total + gone.length === 0) return true;

  const examined: FileEntry[] = [];
  const work = async (parser: ParserProcess): Promise<void> => {
    while (waiting.length > 0 && deadline() > 0) {
      const [path, stamp] = waiting.pop() as [string, string];
      examined.push({ path, stamp, ...(await examine(cache, project.root, path, parser)) });
      if (examined.length >= BATCH) saveFiles(cache, examined.splice(0));
      onProgress?.(total - waiting.length, total);
    }
  };
  const length = Math.min(mostParsers, availableParallelism(), Math.ceil(total / FILES_PER_PARSER));
  const parsers = Array.from({ length }, () => new ParserProcess());
  try {
    await Promise.all(parsers.map(work));
  } catch (error) {
    // The other parsers stop at their next file.
    waiting.length = 0;
    throw error;
  } finally {
    for (const parser of parsers) parser.close();
  }
  saveFiles(cache, examined, gone);
  if (waiting.length > 0) return false;
  dropUnused(cache, ["", ...listFolder(join(project.localDir, "..", "worktrees"))]);
  return true;
}
