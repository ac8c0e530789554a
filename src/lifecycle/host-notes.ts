// Notices that a host's agent has written to its own memory. A worker reads the notes, since hooks load no Markdown parser.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { mainRoot } from "../hosts/wiring/host-files.ts";
import { distFile } from "../installation.ts";
import { startWorker } from "../project/background.ts";
import { readText } from "../project/files.ts";
import type { Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import { hostNotesStamp } from "../transcripts/memories/host-folders.ts";

const MAX_WAIT_MS = 2_000;

/** Holds the stamp of the notes that were read last. */
export function stampFileOf({ writableDir, root }: Project): string {
  return join(writableDir, `host-notes-${fingerprint(root)}`);
}

export function notesStampOf(project: Project): string {
  const stamp = hostNotesStamp([...new Set([project.root, mainRoot(project)])]);
  return stamp && fingerprint(stamp);
}

/** Has changed notes read. A brief waits for them, but seldom needs to: the end of the turn that wrote them comes first. */
export function pickUpHostNotes(project: Project, { wait }: { wait: boolean }): void {
  if (notesStampOf(project) === (readText(stampFileOf(project)) ?? "")) return;
  const options = { cwd: project.root, stdio: "ignore", timeout: MAX_WAIT_MS, windowsHide: true } as const;
  const isDone = wait && !spawnSync(process.execPath, [distFile("host-notes.worker.js")], options).error;
  if (!isDone) startWorker(project, "host-notes");
}
