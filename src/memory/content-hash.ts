import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileFaultOf } from "../project/errors.ts";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";

const MAX_HASHED_BYTES = 2 * 1024 * 1024;

/**
 * Undefined for a folder, and for a file that is very large or cannot be read. Line ends are left out, so a Windows
 * checkout agrees with every other.
 */
export function contentHash(project: Project, path: string): string | undefined {
  const file = join(project.root, path);
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_HASHED_BYTES) return undefined;
    return fingerprint(readFileSync(file, "latin1").replaceAll("\r\n", "\n"));
  } catch (error) {
    if (fileFaultOf(error)) return undefined;
    throw error;
  }
}
