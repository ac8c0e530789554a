import type { Event, Session } from "../journal/event.ts";
import type { JsonObject } from "../project/json.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { clipMiddle } from "../project/text.ts";
import { type Call, eventsOfCall, type Result } from "./calls/call.ts";
import { LEARNER_MARK, withoutInjected } from "./calls/injected.ts";
import { placeOf } from "./place.ts";
import { type Entry, type OpenCall, type Reading, timeOf } from "./reading.ts";
import { contentId } from "./source.ts";

/** What is known about a transcript from outside it. */
export interface Setting {
  file: string;
  /** The working trees of the repository that is importing. */
  roots: string[];
  cwd?: string;
  /** A benchmark trial names its session and its task better than the agent's own log does. */
  trial?: Partial<Pick<Session, "id" | "task" | "model">>;
}

export type Opening = Pick<Session, "host" | "id" | "task" | "model"> & { cwd?: string; branch?: string };

/** Some benchmarks append their verdict to a trial, as if the user had said it. */
const VERDICT = /^# Verifier result\s+(PASS|FAIL)$/;
const MOST = { open: 200, seen: 500, output: 48_000 };

/** Turns what a reader finds into events: it pairs calls with results, tells closing words from others, and counts. */
export class Recorder {
  readonly setting: Setting;
  readonly #state: Reading;
  readonly #seen: Set<string>;
  readonly #edited: Set<string>;
  readonly #entries: Entry[] = [];
  #contentId: string | undefined;

  constructor(setting: Setting, state: Reading) {
    this.setting = setting;
    this.#state = state;
    this.#seen = new Set(state.seen);
    this.#edited = new Set(state.edited);
  }

  /** The reader's own memory. */
  get notes(): JsonObject {
    return this.#state.notes;
  }

  get session(): Session | undefined {
    return this.#state.session;
  }

  get parent(): string | undefined {
    return this.#state.parent;
  }

  /** Names the subagent whose doings follow; undefined for the main agent. */
  actAs(agent: string | undefined): void {
    this.#state.agent = agent;
  }

  /** Sets the time of what follows. Where a format gives none, the clock ticks, so that order is kept. */
  time(value?: unknown): void {
    this.#state.at = timeOf(value) ?? new Date(Date.parse(this.#state.at) + 1).toISOString();
  }

  /** Says which session what follows belongs to. Repeating it only adds what was not known. */
  open({ host, cwd, branch, ...named }: Opening): void {
    const state = this.#state;
    const { id, task, model } = { ...named, ...this.setting.trial };
    if (state.session?.id !== id) {
      this.finish();
      this.#seen.clear();
      Object.assign(state, { started: false, ignored: false, branch, cwd: undefined });
      state.session = { host, id, origin: "imported", root: "" };
    }
    state.session.task ??= task;
    state.session.model ??= model;
    this.folder(cwd ?? state.cwd ?? this.setting.cwd);
    if (branch && branch !== state.branch) Object.assign(state, { branch, started: false });
  }

  /** An id for a session that has none, which stays the same when its file is copied. */
  contentId(): string {
    this.#contentId ??= contentId(this.setting.file);
    return this.#contentId;
  }

  /** Names a session whose history this file repeats. */
  copies(parent: string | undefined): void {
    this.#state.parent ??= parent;
  }

  /** Sets the folder that the agent stands in. The first one settles the session's root. */
  folder(cwd: string | undefined): void {
    const state = this.#state;
    if (!cwd || !state.session || !isAbsolutePath(cwd)) return;
    if (!state.session.root) Object.assign(state.session, placeOf(cwd, this.setting.roots));
    state.cwd = cwd;
  }

  /** False when this id has been met before. */
  isNew(id: string | undefined): boolean {
    return !id || this.#seen.size < this.#seen.add(id).size;
  }

  /** For producers that use one id for many calls: the id, made unique if it has been met. */
  freshId(id: string): string {
    return this.#seen.has(id) ? `${id}#${this.#seen.size}` : id;
  }

  #emit(event: Event): void {
    const { session, ignored, started, branch, agent } = this.#state;
    if (!session || ignored) return;
    if (!started && !agent) {
      this.#state.started = true;
      this.#entries.push({ session, event: { at: event.at, kind: "start", branch } });
    }
    this.#entries.push({ session, event });
  }

  /** What a subagent is asked is not the user's words, and is dropped. */
  prompt(raw: string, { uncounted = false } = {}): void {
    const state = this.#state;
    state.ignored ||= !state.started && raw.includes(LEARNER_MARK);
    const text = withoutInjected(raw).trim();
    if (state.agent || state.ignored || !text) return;
    if (!uncounted) {
      this.finish();
      state.counts.prompts++;
    }
    const verdict = VERDICT.exec(text)?.[1];
    if (verdict) this.reward(Number(verdict === "PASS"));
    else this.#emit({ at: state.at, kind: "prompt", text });
  }

  say(raw: string): void {
    const { at, agent } = this.#state;
    const text = withoutInjected(raw).trim();
    if (!text) return;
    if (agent) {
      this.#emit({ at, agent, kind: "message", text });
    } else {
      this.goOn();
      this.#state.words = { text, at };
    }
  }

  /** The turn goes on, so the words before this were not its last. */
  goOn(): void {
    const state = this.#state;
    if (state.agent) return;
    if (state.words) this.#emit({ at: state.words.at, kind: "message", text: state.words.text });
    state.words = undefined;
    state.inTurn = true;
  }

  endTurn(): void {
    if (!this.#state.agent) this.#closeTurn();
  }

  #closeTurn(): void {
    const state = this.#state;
    if (state.inTurn) this.#emit({ at: state.words?.at ?? state.at, kind: "turn-end", text: state.words?.text });
    state.words = undefined;
    state.inTurn = false;
  }

  compaction(): void {
    this.#emit({ at: this.#state.at, agent: this.#state.agent, kind: "compaction" });
  }

  reward(reward: number): void {
    this.finish();
    this.#emit({ at: this.#state.at, kind: "reward", reward });
  }

  /** Relative paths in a call are relative to where the agent stands, which need not be the root. */
  #located(call: Call): Call {
    const { cwd } = this.#state;
    const locate = (path: string): string => (!cwd || isAbsolutePath(path) ? path : `${cwd}/${path}`);
    if (call.kind === "command") return { ...call, cwd: call.cwd ? locate(call.cwd) : cwd };
    return "paths" in call ? { ...call, paths: call.paths.map(locate) } : call;
  }

  /** Notes a tool call, once for each id. `call` is undefined for a tool that tells us nothing. */
  call(id: string, call: Call | undefined, { uncounted = false } = {}): void {
    if (!this.isNew(id)) return;
    const { at, agent, open, counts } = this.#state;
    if (!uncounted) this.goOn();
    // Without ids, a result can only answer the latest call.
    if (id === "" && open.at(-1)?.id === "") this.#report(open.pop() as OpenCall);
    if (!call) return;
    if (call.kind === "command" && !uncounted) counts.commands++;
    const edits = call.kind === "edit" && !uncounted ? call.paths : undefined;
    open.push({ id, call: this.#located(call), at, agent, edits, uncounted });
    if (open.length > MOST.open) this.#report(open.shift() as OpenCall);
  }

  /** Notes a call that only asks after a running command, so that its result is taken as the command's. */
  polls(id: string, handle: string | undefined): void {
    const open = this.awaited(handle);
    if (open) open.poll = id;
  }

  /** The call with this id, or the running command with this handle, if its result is still awaited. */
  awaited(name: string | undefined): OpenCall | undefined {
    if (name === undefined) return undefined;
    return this.#state.open.findLast((open) => open.id === name || open.handle === name || open.poll === name);
  }

  /** Gives a call its result. A command whose status is unknown stays open for a later one. */
  result(name: string | undefined, result: Result, { uncounted = false } = {}): void {
    const open = this.awaited(name);
    if (!open) return;
    const state = this.#state;
    const output = clipMiddle((open.output ?? "") + withoutInjected(result.output), MOST.output);
    if (result.status === "unknown" && open.call.kind === "command") {
      Object.assign(open, { output, handle: result.handle ?? open.handle });
      this.#report(open, state.at);
      return;
    }
    state.open.splice(state.open.indexOf(open), 1);
    if (open.call.kind === "command" && result.status === "error" && !open.uncounted && !uncounted)
      state.counts.errored++;
    if (result.status === "ok" || result.status === "unknown")
      for (const path of open.edits ?? []) this.#edited.add(path);
    this.#record(open, { ...result, output }, state.at);
  }

  /** For a shell that keeps its folder: commands that were issued together start where the one before them ended. */
  moveWaitingCommands(): void {
    const { open, agent, cwd } = this.#state;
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
    for (const event of eventsOfCall(call, result, { at, agent, callId: id || undefined })) this.#emit(event);
  }

  #report(open: OpenCall, at = open.at): void {
    if (open.reported || open.call.kind !== "command") return;
    open.reported = true;
    this.#record(open, { status: "unknown", output: open.output ?? "" }, at);
  }

  /** Records what is held back: commands still without a result, and the last words as the turn's end. */
  finish(): void {
    for (const open of this.#state.open) this.#report(open);
    if (this.#state.words) this.#closeTurn();
  }

  /** The events recorded since the last call. */
  take(): Entry[] {
    return this.#entries.splice(0);
  }

  /** What a later Recorder needs to go on from here. */
  save(): Reading {
    return { ...this.#state, seen: [...this.#seen].slice(-MOST.seen), edited: [...this.#edited] };
  }
}
