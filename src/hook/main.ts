import { writeSync } from "node:fs";
import { ADAPTERS } from "../hosts/adapters.ts";
import { isEcho } from "../hosts/echoes.ts";
import { noteTrouble } from "../journal/troubles.ts";
import { respond } from "../lifecycle/respond.ts";
import { parseObject } from "../project/json.ts";
import { isProject, locateProject, type Project } from "../project/project.ts";
import { MAX_INPUT_BYTES } from "./input.ts";

/** A hook that is installed for the whole user must not leave files in any folder that it happens to run in. */
function projectAt(cwd: string): Project | undefined {
  const project = locateProject(cwd);
  return isProject(project) ? project : undefined;
}

/** Answers one hook call, and returns its kind. Calls of one kind run much the same code. */
export function answer(host: string, eventName: string | undefined, input: Buffer): string {
  let project: Project | undefined;
  try {
    const adapter = Object.hasOwn(ADAPTERS, host) ? ADAPTERS[host] : undefined;
    if (!adapter) throw new Error(`Unknown host. Use one of: ${Object.keys(ADAPTERS).join(", ")}.`);
    if (input.length > MAX_INPUT_BYTES) throw new Error("The payload is over 64 MB.");
    const payload = parseObject(input.toString().trim());
    if (!payload) throw new Error(input.length === 0 ? "No payload arrived." : "The payload is not a JSON object.");
    const call = adapter.parse(payload, eventName);
    project = call && projectAt(call.cwd);
    if (!call || !project || isEcho(project, host, call)) return "ignored";
    const reply = adapter.render(respond(project, call), payload, eventName);
    if (reply) writeSync(1, `${JSON.stringify(reply)}\n`);
    return [host, call.moment.kind, call.events[0]?.kind, reply && "speaking"].join(" ");
  } catch (error) {
    project ??= projectAt(process.cwd());
    if (project) noteTrouble(project, `hook ${host}`, error);
    return "trouble";
  }
}
