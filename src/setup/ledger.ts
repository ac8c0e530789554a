import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import type { HostName } from "../hosts/names.ts";
import { readText, writeText } from "../project/files.ts";
import { parseObject } from "../project/json.ts";
import { toSlashes } from "../project/paths.ts";
import { localFolder, type Project } from "../project/project.ts";
import type { Residue } from "./edits/residue.ts";

export interface LedgerEntry extends Residue {
  /** There was no such file before. */
  created: boolean;
}

/** What `init` did in this clone, so that `uninstall` can undo exactly that and `doctor` knows what to expect. */
export interface Ledger {
  hosts: HostName[];
  files: Record<string, LedgerEntry>;
  /** Folders that were created for those files. */
  folders: string[];
}

const FILE = "wiring.json";

/** Paths are relative to the local store, so that a repository can be moved. */
export function ledgerKey(project: Project, path: string): string {
  return toSlashes(relative(project.localDir, path));
}

/** Without one our parts can still be found and removed, though not the last byte of their spacing. */
export function readLedger(project: Project): Ledger {
  return { hosts: [], files: {}, folders: [], ...parseObject(readText(join(project.localDir, FILE)) ?? "") };
}

export function saveLedger(project: Project, ledger: Ledger): void {
  const file = join(project.localDir, FILE);
  const text = `${JSON.stringify(ledger, null, 2)}\n`;
  if (Object.keys(ledger.files).length === 0) rmSync(file, { force: true });
  else if (readText(file) !== text) writeText(join(localFolder(project), FILE), text);
}
