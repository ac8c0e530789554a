import { existsSync } from "node:fs";
import type { Session } from "../journal/event.ts";
import { relativeTo } from "../project/paths.ts";
import { locateProject } from "../project/project.ts";

/** The places in which hosts make worktrees. */
const NESTED_WORKTREE = /^.*[\\/](?:(?:\.claude[\\/]|\.)worktrees|\.codex[\\/]worktrees[\\/][^\\/]+)[\\/][^\\/]+/;

function platformOf(cwd: string): string | undefined {
  if (/^(?:[a-z]:[\\/]|\\\\)/i.test(cwd)) return "win32";
  if (/^\/(?:Users|Volumes|private)\//.test(cwd)) return "darwin";
  return /^\/(?:home|root)(?:\/|$)/.test(cwd) ? "linux" : undefined;
}

/** Where a session that started in `cwd` ran. On another machine, nothing says more than the folder's own name. */
export function placeOf(cwd: string, roots: string[]): Pick<Session, "root" | "worktree" | "platform"> {
  const holdsCwd = (root: string): boolean => relativeTo(root, cwd) !== undefined;
  const project = existsSync(cwd) ? locateProject(cwd) : undefined;
  if (project?.gitDir && holdsCwd(project.root)) {
    return { root: project.root, worktree: project.worktree || undefined, platform: process.platform };
  }
  const [nearest] = roots.filter(holdsCwd).sort((a, b) => b.length - a.length);
  return { root: NESTED_WORKTREE.exec(cwd)?.[0] ?? nearest ?? cwd, platform: platformOf(cwd) };
}
