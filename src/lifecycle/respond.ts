import { composeBrief } from "../context/brief.ts";
import type { Listener } from "../context/candidate.ts";
import {
  noteOnCommand,
  noteOnFailure,
  noteOnPaths,
  noteOnPrompt,
  stopOnEdit,
  stopOnFinish,
  toldEvent,
} from "../context/notes.ts";
import { noticeLine, savedNotice, type Told } from "../context/notices.ts";
import { BRIEFED, hasHeard, wasDenied } from "../context/told.ts";
import { readRun } from "../evidence/outcome.ts";
import type { HookCall, Reply } from "../hosts/adapter.ts";
import { clearOldBeginnings, noteBeginning, withBeginning } from "../journal/beginnings.ts";
import type { CommandEvent, Event, Session, ToldEvent } from "../journal/event.ts";
import { appendEvents, eventsRelayedBy, sessionKey } from "../journal/journal.ts";
import { queueDeadSessions, readerOffer, sessionOver } from "../learning/triggers.ts";
import { isCorruption, removeDatabase } from "../memory/database.ts";
import { collectInbox } from "../memory/inbox.ts";
import { followRenames } from "../memory/moves.ts";
import { syncRecords } from "../memory/record-sync.ts";
import type { Store } from "../memory/store.ts";
import { isDueAgain, startWorker } from "../project/background.ts";
import { checkLocalFormat } from "../project/config.ts";
import { deadlineIn, workLimit } from "../project/deadline.ts";
import { isLocked } from "../project/lock.ts";
import type { Project } from "../project/project.ts";
import { currentBranch } from "../project/refs.ts";
import { askForProof, isProofDue } from "../rules/proof.ts";
import { checkpoint } from "../work/checkpoint.ts";
import { awaitsSnapshot, runsIn } from "../work/checks/runs.ts";
import { findSession } from "../work/sessions.ts";
import { closeTurn } from "./close-turn.ts";
import { catchUpWith, digestAll, digestRecent, digestSession, hasCaughtUp, observe } from "./digest.ts";
import { pickUpHostNotes } from "./host-notes.ts";
import { indexFileOf, openStore } from "./open.ts";
import { sweep } from "./sweep.ts";
import { isQuiet, plannedCommand, plannedEdits, touched } from "./tool-call.ts";

/** A hook's time, in milliseconds: for catching up, for reading the tree, and for waiting on another writer. */
const ALLOWED = { catchUp: 250, tree: 600, busy: 700 };

/** Up to this many records in a folder tree, a session start checks each file for edits. */
const MOST_FILES_CHECKED = 1_500;
const FULL_SCAN_EVERY_MS = 5 * 60_000;
const RECENT_JOURNALS = 50;
const MOST_AT_WORK = 6;

/** Reads what a hook has time for, and leaves the rest to a worker. */
function catchUpInTime(store: Store): { partial: boolean; hasAllJournals: boolean } {
  const { project } = store;
  const catchingUp = workLimit(ALLOWED.catchUp);
  collectInbox(project);
  const { records, hasAllJournals } = catchUpWith(store, () => ({
    records: syncRecords(store, { deadline: catchingUp, mostFiles: MOST_FILES_CHECKED }),
    hasAllJournals: digestAll(store, catchingUp, RECENT_JOURNALS),
  }));
  const partial = !hasAllJournals || records === "partial";
  const isBehind = partial || (records === "complete" && !followRenames(store, catchingUp));
  const isDue = isBehind || (records === "shallow" && isDueAgain(project, "full-scan", FULL_SCAN_EVERY_MS));
  if (isDue && !isLocked(project, "catch-up")) startWorker(project, "catch-up");
  else if (isProofDue(store)) askForProof(store);
  return { partial, hasAllJournals };
}

function brief(store: Store, listener: Listener, moment: HookCall["moment"]): Told {
  const { project } = store;
  if (!listener.agent) pickUpHostNotes(project, { wait: true });
  const { partial, hasAllJournals } = catchUpInTime(store);
  const deadline = deadlineIn(ALLOWED.tree);
  const snapshot = sweep(store, deadline);
  if (!listener.agent) observe(store, listener.session, [checkpoint(project, undefined, snapshot, deadline)]);
  if (!listener.agent) queueDeadSessions(store);
  const task = moment.kind === "prompt" ? moment.text : undefined;
  const continues = moment.kind === "brief" ? moment.continues : undefined;
  const request = { task, continues, listener, snapshot, deadline, isBehind: !hasAllJournals };
  return toldEvent(store, listener, "brief", composeBrief(store, request, { partial }));
}

function speak(store: Store, listener: Listener, call: HookCall, failure: CommandEvent | undefined): Reply {
  const { moment } = call;
  const said: Told[] = [];
  const digestOwn = (): boolean => digestSession(store, listener.key, workLimit(ALLOWED.catchUp));
  const say = (told: Told | undefined): void => {
    if (!told) return;
    const { notice, ...event } = told;
    // A denial that the index does not hold would stop every retry.
    if (event.denied && !digestOwn()) return;
    const stored = appendEvents(store.project, listener.session, [event])[0] as ToldEvent;
    if (event.denied && !(digestOwn() && event.ids.every((id) => wasDenied(store, listener, id)))) return;
    said.push({ ...stored, notice });
  };

  if (hasCaughtUp(store)) digestOwn();
  // Another agent may just have seen the command work.
  if (moment.kind === "before-command") digestRecent(store, MOST_AT_WORK, workLimit(ALLOWED.catchUp));
  // The index was deleted under a running session, or emptied because a journal was cut.
  if (!hasCaughtUp(store) && moment.kind !== "brief") {
    catchUpInTime(store);
    digestOwn();
  }
  if (call.settle) {
    observe(store, listener.session, call.settle(findSession(store, listener.key)?.progress.unsettled ?? []));
  }
  if (moment.kind === "brief" || (call.briefIfMissing && !hasHeard(store, listener, BRIEFED))) {
    say(brief(store, listener, moment));
    // A note in the same reply must not repeat the brief.
    if (moment.kind !== "brief") digestSession(store, listener.key);
  }
  if (failure) say(noteOnFailure(store, listener, failure));
  if (moment.kind === "prompt") say(noteOnPrompt(store, listener, moment.text));
  if (moment.kind === "before-command") {
    say(noteOnCommand(store, listener, plannedCommand(store, call, moment), moment.only));
  }
  if (moment.kind === "before-edit") say(stopOnEdit(store, listener, plannedEdits(store, call, moment.added)));
  if (moment.kind === "touch") say(noteOnPaths(store, listener, touched(store, call, moment.paths)));
  const isOver = moment.kind === "turn-end" || moment.kind === "end";
  // A pass is tied to the code at once, before anything else can change that.
  if (isOver || findSession(store, listener.key)?.progress.checks.some(awaitsSnapshot))
    closeTurn(store, listener, deadlineIn(ALLOWED.tree));
  if (moment.kind === "turn-end" && moment.maySendBack) say(stopOnFinish(store, listener));
  if ((moment.kind === "brief" || moment.kind === "prompt") && !listener.agent) say(savedNotice(store));
  if (isOver) pickUpHostNotes(store.project, { wait: false });
  if (moment.kind === "end") sessionOver(store, listener.key);

  const text = (wanted: (told: ToldEvent) => boolean): string | undefined =>
    said
      .filter((told) => told.text && wanted(told))
      .map((told) => told.text)
      .join("\n") || undefined;
  return {
    context: text((told) => !told.denied),
    deny: text((told) => told.denied === true && told.moment !== "send-back"),
    sendBack: text((told) => told.moment === "send-back"),
    notice: noticeLine(store, said) ?? (moment.kind === "brief" && !listener.agent ? readerOffer(store) : undefined),
  };
}

export function liveSession({ root, worktree }: Project, host: string, id: string): Session {
  return { host, id, origin: "live", root, worktree: worktree || undefined, platform: process.platform };
}

/** Whether answering this call may take a brief. In doubt it may. */
export function mayBrief(
  project: Project,
  { host, sessionId, agent, moment, events, briefIfMissing }: HookCall,
): boolean {
  if (moment.kind === "brief" || !briefIfMissing) return moment.kind === "brief";
  if (events.some(({ kind }) => kind === "compaction")) return true;
  const session = liveSession(project, host, sessionId);
  try {
    const store = openStore(project, { busyMs: ALLOWED.busy });
    try {
      return !hasHeard(store, { key: sessionKey(session), session, agent }, BRIEFED);
    } finally {
      store.close();
    }
  } catch {
    return true;
  }
}

/** Journals a call's events, unless a server did so and died before it replied. Returns them as they were stored. */
function journalOnce(project: Project, session: Session, call: HookCall): Event[] {
  const { relayed } = call;
  const earlier = relayed?.isResent ? eventsRelayedBy(project, session, relayed.launcher) : [];
  if (earlier.length > 0) return earlier;
  const completed = (event: Event): Event => {
    if (event.kind === "command") return withBeginning(project, call, event);
    return event.kind === "start" ? { ...event, branch: currentBranch(project) } : event;
  };
  const events = call.events.map((event) => ({ ...completed(event), launcher: relayed?.launcher }));
  return appendEvents(project, session, events);
}

/** Journals what a hook reported, and works out what to tell the agent. */
export function respond(project: Project, call: HookCall): Reply {
  const session = liveSession(project, call.host, call.sessionId);
  const { moment } = call;
  checkLocalFormat(project);
  const stored = journalOnce(project, session, call);
  // Advice alone is asked for after the command.
  if (moment.kind === "before-command" && moment.only !== "advice") noteBeginning(project, call, moment.command);
  if (moment.kind === "end") clearOldBeginnings(project);
  const hasPass = stored.some(
    (event) =>
      event.kind === "command" && runsIn(readRun(event, session.root), event, session.root).some(awaitsSnapshot),
  );
  const failure = stored.findLast(
    (event): event is CommandEvent => event.kind === "command" && readRun(event, session.root).outcome === "failed",
  );
  const hasUsersWords = stored.some(({ kind }) => kind === "prompt" || kind === "feedback");
  const isRoutine = !failure && !hasPass && !call.briefIfMissing && !call.settle && !hasUsersWords;
  // Most calls end here, without opening the index. The next one that opens it reads these events.
  if (isRoutine && moment.kind === "observe") return {};

  const store = openStore(project, { busyMs: ALLOWED.busy });
  try {
    const listener = { key: sessionKey(session), session, agent: call.agent };
    return isRoutine && hasCaughtUp(store) && isQuiet(store, listener, call)
      ? {}
      : speak(store, listener, call, failure);
  } catch (error) {
    if (isCorruption(error)) removeDatabase(indexFileOf(project));
    throw error;
  } finally {
    store.close();
  }
}
