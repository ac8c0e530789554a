import type { HookCall } from "../hosts/adapter.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { isEcho, RESENT_VARIABLE } from "../hosts/echoes.ts";
import { noteTrouble } from "../journal/troubles.ts";
import { respond } from "../lifecycle/respond.ts";
import { escapedJson, type JsonObject, parseObject } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { MAX_INPUT_BYTES } from "./input.ts";
import { projectAt, projectOf, withRealPaths } from "./place.ts";
import { inTurn } from "./turns.ts";

/** On Windows a reply passes through PowerShell, which may read it in the console's code page. */
function asciiJson(reply: JsonObject): string {
  return escapedJson(reply, /[\u0080-\uffff]/g);
}

export interface Answer {
  /** What to print for the host. */
  lines: string[];
  /** Calls of one kind run much the same code. */
  kind: string;
}

/** A server's terms for a call that a launcher passed on. */
export interface Relay {
  launcher: number;
  /** A call that this turns down is left untouched, with the kind "declined". */
  accepts(project: Project, call: HookCall): boolean;
}

function relayedOf(relay: Relay | undefined): HookCall["relayed"] {
  const resentBy = Number(process.env[RESENT_VARIABLE]);
  const launcher = relay?.launcher ?? resentBy;
  return launcher ? { launcher, isResent: launcher === resentBy } : undefined;
}

/** Answers one hook call, and never throws. */
export function answer(host: string, eventName: string | undefined, input: Buffer, relay?: Relay): Answer {
  let troubled: Project | undefined;
  try {
    const adapter = Object.hasOwn(ADAPTERS, host) ? ADAPTERS[host] : undefined;
    if (!adapter) throw new Error(`Unknown host. Use one of: ${Object.keys(ADAPTERS).join(", ")}.`);
    if (input.length > MAX_INPUT_BYTES) throw new Error("The payload is over 64 MB.");
    const payload = parseObject(input.toString().trim());
    if (!payload) throw new Error(input.length === 0 ? "No payload arrived." : "The payload is not a JSON object.");
    const call = adapter.parse(payload, eventName);
    const project = call && projectOf(call);
    troubled = project;
    if (call && project && relay && !relay.accepts(project, call)) return { lines: [], kind: "declined" };
    if (!call || !project || isEcho(project, host, call)) return { lines: [], kind: "ignored" };
    const said = inTurn(project, call, () =>
      respond(project, { ...withRealPaths(project, call), relayed: relayedOf(relay) }),
    );
    const reply = adapter.render(said, payload, eventName);
    const noticeLine = said.notice && adapter.noticeLine?.(said.notice, payload);
    return {
      lines: [noticeLine, reply].flatMap((line) => (line ? asciiJson(line) : [])),
      kind: [host, call.moment.kind, call.events[0]?.kind, reply && "speaking"].join(" "),
    };
  } catch (error) {
    troubled ??= projectAt(process.cwd());
    if (troubled) noteTrouble(troubled, `hook ${host}`, error);
    return { lines: [], kind: "trouble" };
  }
}
