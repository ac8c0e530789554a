import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";

const MAX_HASHED_BYTES = 2 * 1024 * 1024;

/** Undefined for a folder or a very large file. Line ends are left out, so a Windows checkout agrees with every other. */
export function contentHash(project: Project, path: string): string | undefined {
  const file = join(project.root, path);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_HASHED_BYTES) return undefined;
  return fingerprint(readFileSync(file, "latin1").replaceAll("\r\n", "\n"));
}
