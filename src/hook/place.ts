import { isAbsolute } from "node:path";
import type { HookCall, Moment } from "../hosts/adapter.ts";
import type { Event } from "../journal/event.ts";
import { relativeTo } from "../project/paths.ts";
import { isProject, locateProject, type Project, withoutLinks } from "../project/project.ts";

/** A hook that is installed for the whole user must not leave files in any folder that it happens to run in. */
export function projectAt(cwd: string): Project | undefined {
  const project = locateProject(cwd);
  return isProject(project) ? project : undefined;
}

/** A session stays with its project when the agent steps into a submodule, but follows it into a worktree. */
export function projectOf({ cwd, startedIn }: HookCall): Project | undefined {
  const here = projectAt(cwd);
  if (!here || !startedIn || relativeTo(here.root, startedIn) !== undefined) return here;
  const home = projectAt(startedIn);
  return home?.gitDir && home.localDir !== here.localDir && relativeTo(home.root, here.root) ? home : here;
}

/** Editors name a folder as the user opened it: through a link, or with other capitals. The root has its real name. */
export function withRealPaths({ root }: Project, call: HookCall): HookCall {
  const isInside = (path: string): boolean => relativeTo(root, path) !== undefined;
  const real = (path: string): string => {
    if (!isAbsolute(path) || isInside(path)) return path;
    const resolved = withoutLinks(path);
    return isInside(resolved) ? resolved : path;
  };
  const inEvent = (event: Event): Event => {
    if ("paths" in event && event.paths) return { ...event, paths: event.paths.map(real) };
    return "cwd" in event && event.cwd ? { ...event, cwd: real(event.cwd) } : event;
  };
  const inMoment = (moment: Moment): Moment => {
    if (moment.kind === "touch") return { ...moment, paths: moment.paths.map(real) };
    if (moment.kind !== "before-edit") return moment;
    const added = Object.fromEntries(Object.entries(moment.added).map(([path, text]) => [real(path), text]));
    return { ...moment, paths: moment.paths.map(real), added };
  };
  return { ...call, cwd: real(call.cwd), events: call.events.map(inEvent), moment: inMoment(call.moment) };
}
