import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { composeBrief } from "../context/brief.ts";
import { noteOnPrompt, toldEvent } from "../context/notes.ts";
import { readRun } from "../evidence/outcome.ts";
import type { Event, Session } from "../journal/event.ts";
import type { Store } from "../memory/store.ts";
import { NO_DEADLINE } from "../project/deadline.ts";
import type { ReadSession } from "../transcripts/read.ts";
import { commitsIn } from "../work/landmarks.ts";
import { observe } from "./digest.ts";
import { openStore } from "./open.ts";
import { timelineOf } from "./replay.ts";
import { ReplayedTree } from "./replayed-repository.ts";

/** What one recorded session would have been told. */
export interface ToldSession {
  id: string;
  /** Empty when there was nothing to say. */
  brief: string;
  prompts: { text: string; note: string }[];
}

/** A recorded session while it is being played. */
interface Player {
  read: ReadSession;
  /** It is journalled as a live session of its stand-in tree, so that its runs count for that tree. */
  session: Session;
  tree: ReplayedTree;
  told: ToldSession;
  edited: Set<string>;
  branch?: string;
}

function play(store: Store, player: Player, event: Event, index: number): void {
  const { read, session, tree, told, edited } = player;
  const { at } = event;
  // As a listener it stays imported: nothing on this machine says what held on that one.
  const listener = { key: read.key, session: read.session };
  if (event.kind === "start") player.branch = event.branch ?? player.branch;
  // Sessions that overlap take turns in one folder, each on the branch that its transcript shows.
  if (/^(?:start|prompt|edit|turn-end)$/.test(event.kind)) tree.arrive(at, player.branch, index > 0);
  if (event.kind === "edit") {
    tree.edit(event.paths, at);
    for (const path of event.paths) edited.add(path);
  }
  if (event.kind === "command" && commitsIn(event, readRun(event, session.root)).length > 0) tree.commit(at);
  observe(store, session, [event]);

  const isLast = index === read.events.length - 1;
  const isTurnEnd = event.kind === "turn-end" && !event.agent;
  if (index === 0 || isTurnEnd || isLast) observe(store, session, [tree.checkpoint(at)]);
  if (index === 0 || (event.kind === "compaction" && !event.agent)) {
    const brief = composeBrief(store, { listener, snapshot: tree.checkpoint(at).snapshot, deadline: NO_DEADLINE });
    observe(store, session, [toldEvent(store, listener, "brief", brief)]);
    if (index === 0) told.brief = brief.text;
  }
  if (event.kind === "prompt") {
    const note = noteOnPrompt(store, listener, event.text);
    if (note) observe(store, session, [note]);
    told.prompts.push({ text: event.text, note: note?.text ?? "" });
  }
  const lastStep = isLast && read.events.findLast(({ kind }) => kind === "turn-end" || kind === "edit");
  if (lastStep && lastStep.kind === "turn-end") tree.leaveForPerson(edited);
}

/** Plays sessions in time order in a scratch repository, with their branches, commits and worktrees. */
export function replayTold(sessions: readonly ReadSession[]): ToldSession[] {
  const timeline = timelineOf(sessions);
  if (!timeline[0]) return [];
  const folder = mkdtempSync(join(tmpdir(), "carryover-backtest-"));
  let close: (() => void) | undefined;
  try {
    const main = ReplayedTree.create(join(folder, "main"), timeline[0].event.at);
    const store = openStore(main.project);
    close = store.close;
    const places = store.places.filter(({ scope }) => scope !== "global");
    const trees = new Map([[timeline[0].read.session.root, main]]);
    const players = new Map<ReadSession, Player>();
    const begin = (read: ReadSession, at: string): Player => {
      const { root, id } = read.session;
      const tree = trees.get(root) ?? main.addWorktree(join(folder, `worktree-${trees.size}`), at);
      trees.set(root, tree);
      const session: Session = { ...read.session, origin: "live", worktree: tree.project.worktree || undefined };
      return { read, session, tree, told: { id, brief: "", prompts: [] }, edited: new Set() };
    };
    for (const { read, event, index } of timeline) {
      const player = players.get(read) ?? begin(read, event.at);
      players.set(read, player);
      for (const tree of index === 0 ? trees.values() : []) if (tree !== player.tree) tree.commitAsPerson(event.at);
      // Nothing that a brief or a note says depends on which files were read.
      if (event.kind === "read" && index > 0 && index < read.events.length - 1) continue;
      play({ ...store, places, project: player.tree.project, now: () => new Date(event.at) }, player, event, index);
    }
    return [...players.values()].map(({ told }) => told);
  } finally {
    close?.();
    rmSync(folder, { recursive: true, force: true });
  }
}
