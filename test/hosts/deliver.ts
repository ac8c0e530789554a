import { projectOf, withRealPaths } from "../../src/hook/place.ts";
import { ADAPTERS } from "../../src/hosts/adapters.ts";
import { isEcho } from "../../src/hosts/echoes.ts";
import { respond } from "../../src/lifecycle/respond.ts";
import type { Sent } from "./dialects.ts";

/** One hook call, in this process. Returns the reply as the host would read it. */
export function deliver(host: string, [payload, event]: Sent): any {
  const adapter = ADAPTERS[host];
  const call = adapter?.parse({ ...payload }, event);
  if (!adapter || !call) return undefined;
  const project = projectOf(call);
  if (!project || isEcho(project, host, call)) return undefined;
  const reply = adapter.render(respond(project, withRealPaths(project, call)), { ...payload }, event);
  return reply && JSON.parse(JSON.stringify(reply));
}
