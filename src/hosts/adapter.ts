import type { CommandEvent, Event } from "../journal/event.ts";
import type { JsonObject } from "../project/json.ts";

/** What the host is waiting to hear. */
export type Moment =
  /** With `continues`, the context still holds what it was told before. */
  | { kind: "brief"; continues?: "resume" | "fork" }
  | { kind: "prompt"; text: string }
  /** A host that drops advice given before a tool asks twice: for a denial before it, and for advice after it. */
  | { kind: "before-command"; command: string; shell?: "powershell"; escalated?: boolean; only?: "denial" | "advice" }
  /** Only `deny` is passed on by every host. `added` has, under each of `paths`, the lines that the edit would add. */
  | { kind: "before-edit"; paths: string[]; added: Record<string, string> }
  | { kind: "touch"; paths: string[] }
  /** Nothing, unless a command among the events failed. */
  | { kind: "observe" }
  | { kind: "turn-end"; maySendBack: boolean }
  | { kind: "end" };

/** One hook call, in terms that are the same for every host. */
export interface HookCall {
  /** The host that really made the call: some hosts also run another's hooks. */
  host: string;
  sessionId: string;
  cwd: string;
  /** Where the session began, for a host whose `cwd` follows the agent. */
  startedIn?: string;
  agent?: string;
  events: Event[];
  moment: Moment;
  /** Names the host's event in the same way through whichever wiring it arrives. */
  occasion?: string;
  /** The launcher that passed the call to a server, and whether a server took it before and died without a reply. */
  relayed?: { launcher: number; isResent: boolean };
  /** For hosts with no dependable start or after-compaction event: add the brief unless this context has it. */
  briefIfMissing?: boolean;
  /** Given the session's commands that have no result yet, returns those whose result is now known. */
  settle?: (unsettled: CommandEvent[]) => CommandEvent[];
}

export interface Reply {
  context?: string;
  /** Stop the tool, for this reason. */
  deny?: string;
  /** Do not let the turn end, for this reason. */
  sendBack?: string;
  /** One plain line for the person, which the agent is not told. */
  notice?: string;
}

export interface HostAdapter {
  /** Undefined for an event that is of no use to us. */
  parse(payload: JsonObject, eventName: string | undefined): HookCall | undefined;
  /** The host's own reply shape; undefined for silence. */
  render(reply: Reply, payload: JsonObject, eventName: string | undefined): JsonObject | undefined;
  /** For a host that takes a notice as a line of its own, before the reply. */
  noticeLine?(notice: string, payload: JsonObject): JsonObject | undefined;
}
