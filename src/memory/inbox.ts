import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { askGit } from "../project/git.ts";
import { inboxOf, type Project } from "../project/project.ts";

/** Moves what a sandboxed command wrote into the local store. */
export function collectInbox(project: Project): void {
  const inbox = inboxOf(project.root);
  if (project.writableDir === inbox || !existsSync(inbox)) return;
  // Collecting files that someone has committed would delete them from the tree.
  if (askGit(project.root, ["ls-files", "--", relative(project.root, inbox)]) !== "") return;

  for (const entry of readdirSync(inbox, { recursive: true, withFileTypes: true })) {
    const source = join(entry.parentPath, entry.name);
    const name = relative(inbox, source);
    if (!entry.isFile() || !/^(?:memory[\\/].*\.md|journal[\\/].*\.jsonl|forgotten)$/.test(name)) continue;
    const target = join(project.localDir, name);
    mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    // Renaming claims the file, so that two hooks never both append it.
    const claimed = `${source}.${process.pid}`;
    try {
      renameSync(source, claimed);
    } catch {
      continue;
    }
    if (name.endsWith(".md")) rmSync(target, { force: true });
    try {
      appendFileSync(target, readFileSync(claimed));
      rmSync(claimed);
    } catch (error) {
      renameSync(claimed, source);
      throw error;
    }
  }
}
