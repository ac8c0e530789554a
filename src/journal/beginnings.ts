import { rmSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../project/dates.ts";
import { listFolder, readText, statOf } from "../project/files.ts";
import { relativeTo } from "../project/paths.ts";
import { localFolder, type Project } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import type { CommandEvent } from "./event.ts";

// Where and when each running command began, which a host tells only before it. One file holds the folder. The file's
// own time is the beginning, so it is on the same clock as the files that the command reads.

const FOLDER = "running";

/** Who runs a command, and the folder that their host reports. */
export interface Runner {
  sessionId: string;
  agent?: string;
  cwd: string;
}

function nameOf({ sessionId, agent }: Runner, command: string): string {
  return fingerprint([sessionId, agent, command].join("\0"));
}

export function noteBeginning(project: Project, runner: Runner, command: string): void {
  writeFileSync(join(localFolder(project, FOLDER), nameOf(runner, command)), runner.cwd, { mode: 0o600 });
}

/** Adds to a finished command what was noted before it. */
export function withBeginning(project: Project, runner: Runner, event: CommandEvent): CommandEvent {
  const file = join(project.writableDir, FOLDER, nameOf(runner, event.command));
  const [stats, folder] = [statOf(file), readText(file)];
  if (!stats || !folder) return event;
  try {
    unlinkSync(file);
  } catch {
    // The hook of a twin command took it meanwhile.
  }
  // A folder that the call itself named is right already. The host's own may be the one that the command ended in.
  const isHosts = relativeTo(runner.cwd, event.cwd ?? ".") === ".";
  return { ...event, cwd: isHosts ? folder : event.cwd, beganAt: new Date(stats.mtimeMs).toISOString() };
}

/** A command that was refused or cut off leaves its file behind. */
export function clearOldBeginnings({ writableDir }: Project): void {
  for (const name of listFolder(join(writableDir, FOLDER))) {
    const file = join(writableDir, FOLDER, name);
    if (Date.now() - (statOf(file)?.mtimeMs ?? 0) > DAY_MS) rmSync(file, { force: true });
  }
}
