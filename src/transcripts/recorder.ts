import { isAbsolutePath } from "../project/paths.ts";
import { clipMiddle } from "../project/text.ts";
import { type Call, eventsOfCall, type Result } from "./calls/call.ts";
import { withoutInjected } from "./calls/injected.ts";
import { handleIn, isPoll } from "./calls/polls.ts";
import { describeAttempt, knownTool } from "./calls/tools.ts";
import { Conversation } from "./conversation.ts";
import type { OpenCall, Reading } from "./reading.ts";

const MOST = { open: 200, output: 48_000 };

/** What a reader writes to: a conversation with tool calls, each paired with its result and counted. */
export class Recorder extends Conversation {
  readonly #edited = new Set(this.state.edited);

  /** Relative paths in a call are relative to where the agent stands, which need not be the root. */
  #locate(call: Call): void {
    const { cwd } = this.state;
    const locate = (path: string): string => (!cwd || isAbsolutePath(path) ? path : `${cwd}/${path}`);
    if (call.kind === "command") call.cwd = call.cwd ? locate(call.cwd) : cwd;
    else if (call.kind !== "plan") call.paths = call.paths.map(locate);
  }

  /** Notes a tool call, once for each id. `call` is undefined for a tool that tells us nothing. */
  call(id: string, call: Call | undefined, { uncounted = false } = {}): void {
    if (!this.isNew(id)) return;
    const { at, agent, open, counts } = this.state;
    if (!uncounted) this.goOn();
    // Without ids, a result can only answer the latest call.
    if (id === "" && open.at(-1)?.id === "") this.#report(open.pop() as OpenCall);
    if (!call) return;
    if (call.kind === "command" && !uncounted) counts.commands++;
    const edits = call.kind === "edit" && !uncounted ? call.paths : undefined;
    this.#locate(call);
    open.push({ id, given: id, call, at, agent, edits, uncounted });
    if (open.length > MOST.open) this.#report(open.shift() as OpenCall);
  }

  /** The same for a record that is known to be no repeat. Some models use one id for many calls. */
  newCall(given: string, call: Call | undefined, options?: { uncounted?: boolean }): void {
    const id = this.freshId(given);
    // An earlier call that is still open must not take this one's result.
    const earlier = this.state.open.findLast((open) => open.given === given);
    if (earlier && given) earlier.given = undefined;
    this.call(id, call, options);
    if (call) (this.state.open.at(-1) as OpenCall).given = given;
  }

  /** The same for a format that holds the calls of any host, among which may be polls. */
  toolCall(id: string, tool: string, input: unknown): void {
    if (isPoll(tool)) {
      this.polls(id, handleIn(input));
      return;
    }
    const known = knownTool(tool, input);
    if (!known) this.state.unknownTools = [...new Set([...(this.state.unknownTools ?? []), tool || "(no name)"])];
    this.newCall(id, known === undefined ? undefined : describeAttempt(known, input));
  }

  /** Notes a call that only asks after a running command, so that its result is taken as the command's. */
  polls(id: string, handle: string | undefined): void {
    const open = this.awaited(handle);
    if (open) open.poll = id;
  }

  /** The call with this id, or the running command with this handle, if its result is still awaited. */
  awaited(name: string | undefined): OpenCall | undefined {
    if (name === undefined) return undefined;
    return this.state.open.findLast((open) => open.given === name || open.handle === name || open.poll === name);
  }

  /** Gives a call, or the one that `awaited` finds, its result. A command whose status is unknown stays open. */
  result(call: OpenCall | string | undefined, result: Result, { uncounted = false } = {}): void {
    const open = typeof call === "object" ? call : this.awaited(call);
    if (!open) return;
    const state = this.state;
    const printed = open.call.kind === "command" ? (open.output ?? "") + withoutInjected(result.output) : result.output;
    const output = clipMiddle(printed, MOST.output);
    if (result.status === "unknown" && open.call.kind === "command") {
      Object.assign(open, { output, handle: result.handle ?? open.handle });
      this.#report(open, state.at);
      return;
    }
    state.open.splice(state.open.indexOf(open), 1);
    const isCounted = open.call.kind === "command" && !open.uncounted && !uncounted;
    if (isCounted && result.status === "error") state.counts.errored++;
    const happened = result.status === "ok" || result.status === "unknown";
    if (happened) for (const path of open.edits ?? []) this.#edited.add(path);
    this.#record(open, output === result.output ? result : { ...result, output }, state.at);
  }

  /** For a shell that keeps its folder: commands that were issued together start where the one before them ended. */
  moveWaitingCommands(): void {
    const { open, agent, cwd } = this.state;
    for (const waiting of open) {
      if (waiting.call.kind === "command" && waiting.agent === agent && !waiting.reported) waiting.call.cwd = cwd;
    }
  }

  /** For formats that write a call and its result together. The id is empty where they have none. */
  did(id: string, call: Call | undefined, result: Result, options?: { uncounted?: boolean }): void {
    this.call(id, call, options);
    this.result(id, result);
  }

  #record({ id, call, agent }: OpenCall, result: Result, at: string): void {
    if (call.kind === "command" && call.command === "") return;
    for (const event of eventsOfCall(call, result, { at, agent, callId: id || undefined })) this.emit(event);
  }

  #report(open: OpenCall, at = open.at): void {
    if (open.reported || open.call.kind !== "command") return;
    open.reported = true;
    this.#record(open, { status: "unknown", output: open.output ?? "" }, at);
  }

  /** Also records the commands that are still without a result, unless one may yet come. */
  override finish({ resultsMayCome = false } = {}): void {
    if (!resultsMayCome) for (const open of this.state.open) this.#report(open);
    super.finish();
  }

  override save(): Reading {
    return { ...super.save(), edited: [...this.#edited] };
  }
}
