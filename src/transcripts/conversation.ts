import type { Event, Session, SummaryEvent } from "../journal/event.ts";
import type { JsonObject } from "../project/json.ts";
import { isAbsolutePath } from "../project/paths.ts";
import { type Answer, isStartedByProgram, usersWords } from "./calls/authorship.ts";
import { LEARNER_MARK, withoutInjected } from "./calls/injected.ts";
import { isUnique } from "./identity.ts";
import { placeOf } from "./place.ts";
import { type Checkout, type Entry, type PastPrompt, type Reading, timeOf } from "./reading.ts";

/** What is known about a transcript from outside it. */
export interface Setting {
  file: string;
  /** The working trees of the repository that is importing. */
  roots: string[];
  cwd?: string;
  /** An id for a session that has none, which stays the same when its file is copied. */
  contentId(): string;
  /** A benchmark trial names its session and its task better than the agent's own log does. */
  trial?: Partial<Pick<Session, "id" | "task" | "model">>;
}

export type Opening = Pick<Session, "host" | "id" | "task" | "model"> & { cwd?: string; branch?: string };

/** Some benchmarks append their verdict to a trial, as if the user had said it. */
const VERDICT = /^# Verifier result\s+(PASS|FAIL)$/;
/** A repeat follows its original closely, so a long session need not remember every id. */
const MOST_IDS = { held: 40_000, keptWhenFull: 10_000, saved: 100 };

const MAX_PROMPTS_RECALLED = 50;

/** Takes one item out of a list, and says whether it was there. */
function remove(list: string[] | undefined, item: string): boolean {
  const index = list?.indexOf(item) ?? -1;
  return index >= 0 && list?.splice(index, 1) !== undefined;
}

/** Turns who said what into events. It follows the session, the time and the folder, and tells closing words from others. */
export class Conversation {
  readonly setting: Setting;
  /** Carryover wrote the transcript from a journal, and kept its ids and its times. */
  isExport = false;
  /** Set by a format whose header records it. */
  checkout: Checkout | undefined;
  protected readonly state: Reading;
  #seen: Set<string>;
  readonly #entries: Entry[] = [];

  constructor(setting: Setting, state: Reading) {
    this.setting = setting;
    this.state = state;
    this.#seen = new Set(state.seen);
  }

  /** The reader's own memory. */
  get notes(): JsonObject {
    return this.state.notes;
  }

  get session(): Session | undefined {
    return this.state.session;
  }

  get parent(): string | undefined {
    return this.state.parent;
  }

  /** Names the subagent whose doings follow; undefined for the main agent. */
  actAs(agent: string | undefined): void {
    this.state.agent = agent;
  }

  /** Sets the time of what follows. Where a format gives none, the clock ticks, so that order is kept. */
  time(value?: unknown): void {
    this.state.at = timeOf(value) ?? new Date(Date.parse(this.state.at) + 1).toISOString();
  }

  /** Says which session what follows belongs to. Repeating it only adds what was not known. */
  open({ host, id: own, task, model, cwd, branch }: Opening): void {
    const state = this.state;
    const { trial } = this.setting;
    const id = trial?.id ?? own;
    if (state.session?.id !== id) {
      this.finish();
      this.#seen.clear();
      Object.assign(state, { started: false, ignored: false, branch, cwd: undefined });
      state.session = { host, id, origin: "imported", root: "" };
    }
    state.session.task ??= trial?.task ?? task;
    state.session.model ??= trial?.model ?? model;
    this.folder(cwd ?? state.cwd ?? this.setting.cwd);
    if (branch && branch !== state.branch) Object.assign(state, { branch, started: false });
  }

  /** A session's id, from a name that nothing stops other sessions from having too, or from none. */
  idFrom(name?: string): string {
    if (name && isUnique(name)) return name;
    return name ? `${name}-${this.setting.contentId()}` : this.setting.contentId();
  }

  /** Names a session whose history this file repeats. */
  copies(parent: string | undefined): void {
    this.state.parent ??= parent;
  }

  /** Sets the folder that the agent stands in. The first one settles the session's root. */
  folder(cwd: string | undefined): void {
    const state = this.state;
    if (!cwd || cwd === state.cwd || !state.session || !isAbsolutePath(cwd)) return;
    if (!state.session.root) Object.assign(state.session, placeOf(cwd, this.setting.roots));
    state.cwd = cwd;
  }

  /** False when this id has been met before. */
  isNew(id: string | undefined): boolean {
    if (this.#seen.size > MOST_IDS.held) this.#seen = new Set([...this.#seen].slice(-MOST_IDS.keptWhenFull));
    return !id || this.#seen.size < this.#seen.add(id).size;
  }

  /** The id, made unique if it has been met. A time, unlike a count, is the same wherever reading began. */
  protected freshId(id: string): string {
    let fresh = id;
    for (let count = 1; this.#seen.has(fresh); count++) fresh = `${id}#${Date.parse(this.state.at)}.${count}`;
    return fresh;
  }

  protected emit(event: Event): void {
    const { session, ignored, started, branch, agent } = this.state;
    if (!session || ignored) return;
    if (!started && !agent) {
      this.state.started = true;
      this.#entries.push({ session, event: { at: event.at, kind: "start", branch } });
    }
    this.#entries.push({ session, event });
  }

  /** A message without words, such as a picture, only counts. What a subagent is asked is not the user's, and is dropped. */
  prompt(raw: string, { uncounted = false, id, parent }: { uncounted?: boolean } & Omit<PastPrompt, "at"> = {}): void {
    const state = this.state;
    state.ignored ||= !state.started && raw.includes(LEARNER_MARK);
    const text = usersWords(raw);
    const isInjected = !text && raw.trim() !== "";
    if (state.agent || state.ignored || isInjected) return;
    this.unqueue(text);
    if (!uncounted) {
      this.finish();
      state.counts.prompts++;
    }
    if (remove(state.recordedEarly, text)) return;
    // Two prompts that follow one record are two branches, and the user left the first.
    if (parent !== undefined) this.rewind((earlier) => earlier.parent === parent);
    const verdict = VERDICT.exec(text)?.[1];
    if (verdict) this.reward(Number(verdict === "PASS"));
    else if (text) this.#hear(text, { id, parent });
  }

  #hear(text: string, place: Omit<PastPrompt, "at"> = {}): void {
    const { at, byProgram, prompts = [] } = this.state;
    this.state.prompts = [...prompts, { at, ...place }].slice(-MAX_PROMPTS_RECALLED);
    this.emit({ at, kind: "prompt", text, ...(byProgram && { byProgram }) });
  }

  /** Takes the host's own name for how the session was started. */
  startedBy(how: unknown): void {
    if (how !== undefined) this.state.byProgram = isStartedByProgram(how);
  }

  /** The user took back the first prompt that passes the test, and all after it. The latest is 1 from the end. */
  rewind(isFirst: (prompt: PastPrompt, fromEnd: number) => boolean, { isDated = true } = {}): void {
    const { prompts = [], at, agent } = this.state;
    const index = prompts.findIndex((prompt, place) => isFirst(prompt, prompts.length - place));
    const [first] = index < 0 || agent ? [] : prompts.splice(index);
    if (!first) return;
    this.#closeTurn();
    // Some hosts give a rewind no time of its own, and it covers only what came before it.
    const end = isDated ? at : new Date(Date.parse(at) + 1).toISOString();
    this.emit({ at: end, kind: "rewind", since: first.at });
  }

  /** The user typed ahead. Most such words come again as a prompt, so they are held until it is clear. */
  queue(raw: string): void {
    const text = usersWords(raw);
    if (text) this.state.queued = [...(this.state.queued ?? []), text];
  }

  /** Drops words from the queue, or with none given, all that is in it. */
  unqueue(text?: string): void {
    if (text === undefined) this.state.queued = undefined;
    else remove(this.state.queued, text);
  }

  /** The agent was given what the user typed ahead, which the transcript may or may not repeat. */
  flushQueue(): void {
    const { queued = [], recordedEarly = [] } = this.state;
    if (queued.length === 0) return;
    for (const text of queued) this.#hear(text);
    Object.assign(this.state, {
      queued: undefined,
      recordedEarly: [...recordedEarly, ...queued].slice(-queued.length),
    });
  }

  /** What the user answered to a question tool. */
  answers(answers: readonly Answer[]): void {
    const { at, agent, byProgram } = this.state;
    for (const answer of agent ? [] : answers)
      this.emit({ at, kind: "prompt", ...answer, ...(byProgram && { byProgram }) });
  }

  say(raw: string): void {
    const { at, agent } = this.state;
    const text = withoutInjected(raw).trim();
    if (!text) return;
    if (agent) {
      this.emit({ at, agent, kind: "message", text });
    } else {
      this.goOn();
      this.state.words = { text, at };
    }
  }

  /** The turn goes on, so the words before this were not its last. */
  goOn(): void {
    const state = this.state;
    if (state.agent) return;
    if (state.words) this.emit({ at: state.words.at, kind: "message", text: state.words.text });
    state.words = undefined;
    state.inTurn = true;
  }

  endTurn(): void {
    if (!this.state.agent) this.#closeTurn();
  }

  #closeTurn(): void {
    const state = this.state;
    if (state.inTurn) this.emit({ at: state.words?.at ?? state.at, kind: "turn-end", text: state.words?.text });
    state.words = undefined;
    state.inTurn = false;
  }

  lostLine(): void {
    this.state.counts.lostLines++;
  }

  compaction(): void {
    this.emit({ at: this.state.at, agent: this.state.agent, kind: "compaction" });
  }

  summary(of: SummaryEvent["of"], raw: string | undefined): void {
    const text = withoutInjected(raw ?? "").trim();
    if (text && !this.state.agent && this.state.started) this.emit({ at: this.state.at, kind: "summary", of, text });
  }

  /** The user's reason for refusing a call that tells us nothing itself. */
  feedback(callId: string | undefined, text: string): void {
    this.emit({ at: this.state.at, agent: this.state.agent, kind: "feedback", callId, text });
  }

  reward(reward: number, timedOut?: boolean): void {
    this.finish();
    this.emit({ at: this.state.at, kind: "reward", reward, ...(timedOut && { timedOut }) });
  }

  /** Records what is held back: the last words, as the turn's end. */
  finish(): void {
    if (this.state.words) this.#closeTurn();
    this.flushQueue();
  }

  /** The events recorded since the last call. */
  take(): Entry[] {
    return this.#entries.splice(0);
  }

  /** What a later reading needs to go on from here. */
  save(): Reading {
    return { ...this.state, seen: [...this.#seen].slice(-MOST_IDS.saved) };
  }
}
