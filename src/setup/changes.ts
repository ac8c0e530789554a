import { isUtf8 } from "node:buffer";
import { accessSync, constants, existsSync, lstatSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CarryoverError, fileFaultOf, messageOf } from "../project/errors.ts";
import { listFolder, writeText } from "../project/files.ts";
import { relativeTo } from "../project/paths.ts";
import type { Project } from "../project/project.ts";
import { followLinks, refuseTextLink } from "../project/tree-files.ts";
import type { Edit } from "./edits/edit.ts";
import { residueOf, restore } from "./edits/residue.ts";
import { type Ledger, type LedgerEntry, ledgerKey, saveLedger } from "./ledger.ts";

/** One file that set-up has a part in. */
export interface Target {
  file: string;
  /** The folder that the file must lie in. A link that arrived with a clone could lead anywhere. */
  within: string;
  edit: Edit;
  /** Git tracks it, so our part in it is the team's unless this clone put it there. */
  tracked?: boolean;
  /** It is kept out of git. */
  personal?: boolean;
  /** It keeps the personal files out of git, so none of them is written unless it can be. */
  hides?: boolean;
}

/** Undefined text stands for no file. */
export interface Change {
  file: string;
  before: string | undefined;
  after: string | undefined;
  entry?: LedgerEntry;
  personal?: boolean;
}

export interface Problem {
  file: string;
  message: string;
}

export interface Plan {
  changes: Change[];
  /** Files that are left untouched. */
  problems: Problem[];
}

const BOM = "\uFEFF";

/** Unlike other reading, this must give every byte back. */
function readExactly({ file, within }: Target): string | undefined {
  const isBrokenLink = !existsSync(file) && lstatSync(file, { throwIfNoEntry: false });
  if (isBrokenLink || !relativeTo(within, followLinks(file))) {
    throw new CarryoverError(
      "OUTSIDE_PROJECT",
      `${file} is a link that leads to no file of this repository. Fix it, then retry.`,
    );
  }
  if (!existsSync(file)) return undefined;
  refuseTextLink(followLinks(file));
  const bytes = readFileSync(followLinks(file));
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new CarryoverError("INVALID_FILE", `${file} is not UTF-8 text. Save it as UTF-8, then retry.`);
}

/** Two names that differ only in case cannot both be checked out on macOS or Windows. */
function checkNoTwin(file: string): void {
  const [folder, name] = [dirname(file), basename(file)];
  const twin = listFolder(folder).find((other) => other.toLowerCase() === name.toLowerCase());
  if (!twin) return;
  throw new CarryoverError(
    "INVALID_FILE",
    `${join(folder, twin)} must be named ${name} for agents to read it. Rename it, then retry.`,
  );
}

function behindMark(text: string, change: (text: string) => string): string {
  return text.startsWith(BOM) ? BOM + change(text.slice(1)) : change(text);
}

function withoutOurPart(text: string, edit: Edit, entry: LedgerEntry | undefined): string | undefined {
  const stripped = behindMark(text, edit.strip);
  const wasOurs = entry ? entry.created : stripped !== text;
  if (wasOurs && edit.isBlank(stripped.replace(BOM, ""))) return undefined;
  return entry && !entry.created ? restore(stripped, entry) : stripped;
}

export function adding(target: Target, earlier: LedgerEntry | undefined): Change {
  const { file, edit, tracked } = target;
  const before = readExactly(target);
  if (before === undefined) checkNoTwin(file);
  const after = behindMark(before ?? "", edit.add);
  if (after === before && earlier) return { file, before, after, entry: earlier };
  const original = before === undefined || (tracked && !earlier) ? before : withoutOurPart(before, edit, earlier);
  const stripped = behindMark(after, edit.strip);
  return {
    file,
    before,
    after,
    entry: { created: original === undefined, ...residueOf(stripped, original ?? stripped) },
  };
}

export function removing(target: Target, entry: LedgerEntry | undefined): Change {
  const before = readExactly(target);
  return { file: target.file, before, after: before && withoutOurPart(before, target.edit, entry) };
}

/** A file is replaced through its folder, or through the nearest one that exists. */
function checkWritable(file: string): void {
  accessSync(`${dirname(missingFolders(file).at(-1) ?? file)}/.`, constants.W_OK);
}

/** Works out every change before any is made. A file that cannot be changed does not hold up the others. */
export function plan(project: Project, ledger: Ledger, targets: Target[], change: typeof adding): Plan {
  const planned: Plan = { changes: [], problems: [] };
  const seen = new Set<string>();
  let canHide = true;
  for (const target of targets) {
    const file = followLinks(target.file);
    if (seen.has(file) || (target.personal && !canHide)) continue;
    seen.add(file);
    try {
      const next = { ...change(target, ledger.files[ledgerKey(project, file)]), file, personal: target.personal };
      if (isReal(next)) checkWritable(file);
      planned.changes.push(next);
    } catch (error) {
      const message =
        error instanceof CarryoverError
          ? error.message
          : (fileFaultOf(error) ?? `${target.file} cannot be changed (${messageOf(error)}).`);
      planned.problems.push({ file: target.file, message });
      if (target.hides) canHide = false;
    }
  }
  return planned;
}

export const isReal = ({ before, after }: Change): boolean => before !== after;

function missingFolders(file: string): string[] {
  const folder = dirname(file);
  return existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function carryOut(project: Project, ledger: Ledger, changes: Change[]): void {
  const folders = new Set(ledger.folders.map((key) => resolve(project.localDir, key)));
  try {
    for (const { file, before, after, entry } of changes) {
      if (after === undefined) rmSync(file, { force: true });
      else if (after !== before) {
        for (const folder of missingFolders(file)) folders.add(folder);
        writeText(file, after);
      }
      if (entry) ledger.files[ledgerKey(project, file)] = entry;
      else delete ledger.files[ledgerKey(project, file)];
    }
    for (const folder of [...folders].sort().reverse()) {
      if (existsSync(folder) && listFolder(folder).length === 0) rmdirSync(folder);
    }
  } finally {
    saveLedger(project, { ...ledger, folders: [...folders].map((folder) => ledgerKey(project, folder)) });
  }
}

export interface FileReport {
  file: string;
  action: "created" | "updated" | "removed";
  personal?: boolean;
}

export function reportOf({ file, before, after, personal }: Change): FileReport {
  return { file, action: after === undefined ? "removed" : before === undefined ? "created" : "updated", personal };
}
