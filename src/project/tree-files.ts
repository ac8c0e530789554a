import { basename, dirname, resolve } from "node:path";
import { CarryoverError, codeOf } from "./errors.ts";
import { readText, statOf, writeText } from "./files.ts";
import { askGit } from "./git.ts";
import { relativeTo } from "./paths.ts";
import { localFolder, type Project, withoutLinks } from "./project.ts";

const MOST_LINK_BYTES = 1024;
const MOST_LINKS_IN_A_ROW = 8;

/** With `core.symlinks=false`, as on Windows, git checks a link out as a file whose text is its target. */
function targetOfTextLink(file: string): string | undefined {
  const stats = statOf(file);
  const text = stats?.isFile() && stats.size <= MOST_LINK_BYTES ? readText(file) : undefined;
  if (!text || text.includes("\n")) return undefined;
  const entry = askGit(dirname(file), ["--literal-pathspecs", "ls-files", "--stage", "--", basename(file)]);
  return entry?.startsWith("120000 ") ? resolve(dirname(file), text) : undefined;
}

/** The file that a path stands for, through real links and through those that were checked out as text. */
export function followLinks(path: string, hops: number = MOST_LINKS_IN_A_ROW): string {
  const file = withoutLinks(path);
  const target = hops > 0 ? targetOfTextLink(file) : undefined;
  return target && statOf(target) ? followLinks(target, hops - 1) : file;
}

/** Text that is written into such a link would be committed as its target, and break it in every clone. */
export function refuseTextLink(file: string): void {
  const target = targetOfTextLink(withoutLinks(file));
  if (!target) return;
  throw new CarryoverError(
    "REFUSED",
    `${file} is a link to ${target}, checked out as text. Fix or replace the link, then retry.`,
  );
}

/**
 * Writes a file that may lie in the working tree, with its draft out of git's sight. A draft that vanished would make
 * the user's `git add` fail, and one that a killed writer left would be committed.
 */
export function writeUnseen(project: Project, file: string, text: string): void {
  const isSeen = relativeTo(project.root, file) && !relativeTo(project.writableDir, file);
  if (isSeen) refuseTextLink(file);
  try {
    writeText(file, text, { flush: true, draftFolder: isSeen ? localFolder(project, "drafts") : undefined });
  } catch (error) {
    // A worktree can be on another disk than its repository, and no file moves between disks in one step.
    if (codeOf(error) !== "EXDEV") throw error;
    writeText(file, text, { flush: true });
  }
}
