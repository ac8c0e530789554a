// Which of the things that the user asked names a piece of work, and which only steer it.
import { posix } from "node:path";
import { isInquiry } from "../text/prose.ts";
import { requestOf, topicOf } from "./words/goal.ts";
import { gistOf, isDocument, stepsOf, type WrittenStep } from "./words/outline.ts";

export interface Request {
  /** What it asks for, in a line. */
  line: string;
  /** All of it, or its opening and its listed requirements. */
  whole: string;
  at: string;
  /** Its line is the heading of a plan. */
  isPlan: boolean;
  steps: WrittenStep[];
  /** How many edits it led to. */
  edits: number;
}

const MAX_REQUEST_CHARACTERS = 1_000;

/** With fewer telling words than this, a request leans on what came before: "do the second and third". */
export const WORDS_TO_STAND_ALONE = 3;

/** The first request had no conversation to lean on, so it says more of the work than a later one of the same size. */
const FIRST_REQUEST_WEIGHT = 6;

export function readRequest(text: string, at: string): Request | undefined {
  const line = requestOf(text);
  if (!line) return undefined;
  const isPlan = isDocument(text);
  return {
    line,
    whole: gistOf(text, MAX_REQUEST_CHARACTERS),
    at,
    isPlan,
    steps: isPlan ? stepsOf(text) : [],
    edits: 0,
  };
}

/** The words in the names of these files. */
export function subjectOfFiles(paths: readonly string[]): string[] {
  return [...new Set(paths.flatMap((path) => topicOf(posix.parse(path).name)))];
}

/** The item with the highest score; the last one in a tie. */
export function bestOf<T>(items: readonly T[], score: (item: T, index: number) => number): T | undefined {
  const scores = items.map(score);
  return items[scores.lastIndexOf(Math.max(...scores))];
}

/**
 * Of the requests made since the agent last changed anything, the one that it has now begun on. In a discussion of one
 * thing, the opening request says what that is, and the later ones only settle details.
 */
export function requestTakenUp(pending: readonly Request[], paths: readonly string[] = []): Request | undefined {
  const subjects = pending.map(({ line }) => topicOf(line));
  const later = (index: number): string[] => [...subjects.slice(index + 1).flat(), ...subjectOfFiles(paths)];
  return bestOf(pending, ({ line, isPlan }, index) => {
    const subject = subjects[index] ?? [];
    if (subject.length === 0) return 0;
    const opensTopic = subject.some((word) => later(index).includes(word));
    const standsAlone = Math.max(1.5, Math.min(subject.length, WORDS_TO_STAND_ALONE));
    return standsAlone + (isPlan ? 4 : 0) + (isInquiry(line) ? 0 : 1.5) + (opensTopic ? 1.25 - index / 10 : 0);
  });
}

/** The request that led to most of the edits, among those that can stand alone. */
export function mainRequest(requests: readonly Request[]): Request | undefined {
  return bestOf(requests, ({ line, edits, isPlan }, index) => {
    if (index > 0 && (topicOf(line).length < WORDS_TO_STAND_ALONE || isInquiry(line))) return -1;
    const weight = index === 0 && topicOf(line).length > 0 ? FIRST_REQUEST_WEIGHT : 1;
    return (edits + 1) * weight * (isPlan ? FIRST_REQUEST_WEIGHT : 1);
  });
}
