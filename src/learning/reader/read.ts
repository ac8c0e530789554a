// The reader: one small call about a session, for what its user should not have to say again.
import { join } from "node:path";
import { estimateTokenCount } from "tokenx";
import type { AccountEvent } from "../../journal/event.ts";
import { appendEvents } from "../../journal/journal.ts";
import { redact } from "../../journal/redact.ts";
import type { Store } from "../../memory/store.ts";
import { type FileChange, putFile, trackChanges } from "../../memory/undo.ts";
import { readText } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import { oneLine } from "../../project/text.ts";
import { visibleText } from "../../safety/hazards.ts";
import { type Turn, turnsIn } from "../../statements/turns.ts";
import { findSession } from "../../work/sessions.ts";
import { groundOf } from "../grounding.ts";
import { type Model, type Question, toSend } from "../models/model.ts";
import type { Noted, Sent } from "../operations.ts";
import { type Trajectory, verdictOf } from "../trajectory.ts";
import { instructionSection, knownRecords, knownSection, type Listed } from "./background.ts";
import { type Excerpt, excerptsOf } from "./excerpt.ts";
import { keepAnswer } from "./keep.ts";
import { type Answer, READER_SYSTEM, readerQuestion } from "./question.ts";

/** The most that each may take of a call, in tokens, and of the room in a small window. */
const KNOWN = { tokens: 700, share: 0.2 };
const INSTRUCTIONS = { tokens: 200, share: 0.05 };

const ACCOUNT = { titleCharacters: 100, sentenceCharacters: 300, items: 5 };

/** Holds the number of the last turn that was read, which is the same in a session's journal and in its transcript. */
function bookmarkFile({ localDir }: Project, key: string): string {
  return join(localDir, "learning", "read", key);
}

/** A graded run opens with a specification that no user typed, and a benchmark's trial holds nothing else. */
export function turnsToRead(trajectory: Trajectory): Turn[] {
  const { key, session, steps } = trajectory;
  const isGraded = verdictOf(trajectory) !== undefined;
  return turnsIn(key, { ...session, task: undefined }, steps).map((turn) =>
    session.task !== undefined || (isGraded && turn.number === 1) ? { ...turn, byProgram: true } : turn,
  );
}

export function hasUsersWords(trajectory: Trajectory): boolean {
  const { key, session, steps } = trajectory;
  return turnsIn(key, session, steps).length > (verdictOf(trajectory) ? 1 : 0);
}

function roomIn(model: Model): { session: number; known: number; instructions: number } {
  const room = model.inputTokens - estimateTokenCount(READER_SYSTEM);
  const known = Math.min(KNOWN.tokens, room * KNOWN.share);
  const instructions = Math.min(INSTRUCTIONS.tokens, room * INSTRUCTIONS.share);
  return { session: room - known - instructions, known, instructions };
}

function unreadExcerpts(store: Store, trajectory: Trajectory, model: Model): Excerpt[] {
  const lastRead = Number(readText(bookmarkFile(store.project, trajectory.key))) || 0;
  const unread = turnsToRead(trajectory).filter(({ number }) => number > lastRead);
  return excerptsOf(unread, trajectory.steps, roomIn(model).session);
}

function questionAbout(store: Store, excerpt: Excerpt, model: Model): { question: Question<Answer>; known: Listed } {
  const room = roomIn(model);
  const known = knownRecords(store, excerpt, room.known);
  const instructions = instructionSection(store.project.root, excerpt.turns, room.instructions);
  return { question: readerQuestion([instructions, knownSection(known), excerpt.text]), known };
}

function accountOf(answer: Answer, { last }: Excerpt, model: Model): AccountEvent {
  const clean = (text: string, length = ACCOUNT.sentenceCharacters): string =>
    oneLine(redact(visibleText(text)), length);
  const list = (items: string[]): string[] => items.flatMap((item) => clean(item) || []).slice(0, ACCOUNT.items);
  return {
    ...{ kind: "account", at: last.event.at, model: model.name, through: last.number },
    title: clean(answer.title, ACCOUNT.titleCharacters),
    asked: clean(answer.asked),
    done: clean(answer.done),
    rejected: list(answer.rejected),
    left: list(answer.left),
  };
}

/** What reading a session would send, given what is known now. Empty when it has no turn that is unread. */
export function plannedReading(store: Store, trajectory: Trajectory, model: Model): Sent[] {
  return unreadExcerpts(store, trajectory, model).map((excerpt) =>
    toSend(questionAbout(store, excerpt, model).question),
  );
}

/**
 * Reads the turns that were not read before, and keeps what the session bears out. It yields once for each call:
 * a session that does not fit the model's window takes several, and each is saved before the next is made.
 */
export async function* readSession(
  store: Store,
  trajectory: Trajectory,
  model: Model,
): AsyncGenerator<{ noted: Noted[]; changes: FileChange[] }> {
  const { project } = store;
  const { key, session, transcript } = trajectory;
  const ranHere = !transcript || session.root === project.root;
  for (const excerpt of unreadExcerpts(store, trajectory, model)) {
    const { question, known } = questionAbout(store, excerpt, model);
    const answer = await model.ask(question);
    const ground = groundOf(trajectory, ranHere ? project.root : undefined);
    if (!transcript && findSession(store, key)) appendEvents(project, session, [accountOf(answer, excerpt, model)]);
    const { result: noted, changes } = trackChanges(() => {
      const kept = keepAnswer(store, answer, { excerpt, known, ground, model: model.name });
      putFile(project, bookmarkFile(project, key), String(excerpt.turns.at(-1)?.number));
      return kept;
    });
    yield { noted, changes };
  }
}
