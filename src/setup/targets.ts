import { dirname, join } from "node:path";
import type { HostName } from "../hosts/names.ts";
import { mainRoot } from "../hosts/wiring/host-files.ts";
import type { Caller, WiredFile } from "../hosts/wiring/profile.ts";
import { filesOf, PROFILES } from "../hosts/wiring/profiles.ts";
import { configFile, FORMAT } from "../project/config.ts";
import { relativeTo } from "../project/paths.ts";
import { type Project, withoutLinks } from "../project/project.ts";
import { personalCaller, portableCaller } from "./caller.ts";
import type { Target } from "./changes.ts";
import { type Edit, isWhitespace, wholeFile } from "./edits/edit.ts";
import { jsonSettings } from "./edits/json.ts";
import { tomlSettings } from "./edits/toml.ts";
import { instructionBlock } from "./instructions.ts";
import { exclusions, isExposed, isTracked } from "./visibility.ts";

export function targetAt(root: string, path: string, edit: Edit): Target {
  return { file: join(root, path), within: root, edit, tracked: isTracked(root, path) };
}

export function settingsEdit(root: string, wired: WiredFile, caller: Caller): Edit {
  const file = join(root, wired.path);
  const addition = wired.addition(caller);
  if ("text" in addition) return wholeFile(addition.text);
  return addition.server && file.endsWith(".toml") ? tomlSettings(file, addition.server) : jsonSettings(file, addition);
}

/** Marks the project as set up. Once the user has changed it, it is theirs. */
export function configTarget(project: Project): Target {
  const fresh = `${JSON.stringify({ format: FORMAT }, null, 2)}\n`;
  const edit: Edit = {
    add: (text) => text || fresh,
    strip: (text) => text,
    isBlank: (text) => text === fresh || isWhitespace(text),
  };
  return { file: configFile(project), within: project.root, edit };
}

/** The files that these hosts need here. */
export function neededFiles({ root, gitDir }: Project, hosts: readonly HostName[], team: boolean): WiredFile[] {
  return filesOf(hosts).filter(({ path, audience, keepsFolder }) =>
    keepsFolder ? gitDir && !team && !isTracked(root, dirname(path)) : team || audience !== "team",
  );
}

export function isToCommit({ audience, keepsFolder }: WiredFile, team: boolean): boolean {
  return keepsFolder !== undefined || (team && audience !== "personal");
}

/** Settings files, and the lines that hide the personal ones from git. */
export function settingsTargets(project: Project, files: readonly WiredFile[], team: boolean): Target[] {
  const hidden: string[] = [];
  const shown: string[] = [];
  const targets = files.map((wired) => {
    const { path, audience, inMainWorktree } = wired;
    const isForTeam = isToCommit(wired, team);
    const root = inMainWorktree && !isForTeam ? mainRoot(project) : project.root;
    const isPublic = isForTeam || (audience === "personal" ? isTracked(root, path) : isExposed(project, root, path));
    const realPath = relativeTo(root, withoutLinks(join(root, path))) ?? path;
    if (isForTeam) shown.push(realPath);
    else if (!isPublic) hidden.push(realPath);
    const caller = isPublic ? portableCaller(audience === "team" ? "team" : undefined) : personalCaller();
    return {
      ...targetAt(root, path, settingsEdit(root, wired, caller)),
      personal: !isPublic && Boolean(project.gitDir),
    };
  });
  // Hidden first, so that a personal file is never there for git to see.
  return project.gitDir && hidden.length + shown.length > 0
    ? [exclusions(project, hidden, shown), ...targets]
    : targets;
}

/** Where this user's host reads only a personal file, a teammate's has none, and reads AGENTS.md. */
export function instructionTargets({ root }: Project, hosts: readonly HostName[], team = false): Target[] {
  const paths = new Set(
    hosts.flatMap((host) => {
      const path = PROFILES[host].instructionFile(root);
      return team && path === PROFILES[host].personalInstructions ? [path, "AGENTS.md"] : path;
    }),
  );
  return [...paths].map((path) => targetAt(root, path, instructionBlock(root, path, hosts.includes("generic"))));
}
