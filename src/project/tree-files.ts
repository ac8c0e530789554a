import { codeOf } from "./errors.ts";
import { writeText } from "./files.ts";
import { relativeTo } from "./paths.ts";
import { localFolder, type Project } from "./project.ts";

/**
 * Writes a file that may lie in the working tree, with its draft out of git's sight. A draft that vanished would make
 * the user's `git add` fail, and one that a killed writer left would be committed.
 */
export function writeUnseen(project: Project, file: string, text: string): void {
  const isSeen = relativeTo(project.root, file) && !relativeTo(project.writableDir, file);
  try {
    writeText(file, text, { flush: true, draftFolder: isSeen ? localFolder(project, "drafts") : undefined });
  } catch (error) {
    // A worktree can be on another disk than its repository, and no file moves between disks in one step.
    if (codeOf(error) !== "EXDEV") throw error;
    writeText(file, text, { flush: true });
  }
}
