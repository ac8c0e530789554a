import { type LoggedStep, stepsOf } from "../../lifecycle/log.ts";
import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { selectSessions } from "../../work/sessions.ts";
import { type FailuresView, failuresView } from "./failures.ts";
import { goalOf, type SessionsQuery } from "./sessions.ts";

export interface FoundStep extends LoggedStep {
  goal?: string;
  /** The line that matches best, where that is not the first. `text` is the first. */
  excerpt?: string;
}

/** What a search finds besides the sessions themselves. */
export interface SearchView {
  failures: FailuresView;
  /** From the latest session back. */
  steps: FoundStep[];
  hasMoreSteps: boolean;
}

const MOST_FAILURES = 5;
const LINE_LENGTH = 200;
const SHOWN_BEFORE_MATCH = 40;

function excerptOf(lines: readonly string[], words: readonly string[]): string | undefined {
  const matches = lines.map((line) => words.filter((word) => line.toLowerCase().includes(word)));
  const best = matches.reduce((most, found, index) => (found.length > (matches[most]?.length ?? 0) ? index : most), 0);
  const line = lines[best] ?? "";
  const start = line.toLowerCase().indexOf(matches[best]?.[0] ?? "") - SHOWN_BEFORE_MATCH;
  if (start > SHOWN_BEFORE_MATCH) return `…${oneLine(line.slice(start), LINE_LENGTH)}`;
  return best > 0 ? oneLine(line, LINE_LENGTH) : undefined;
}

export function searchView(store: Store, { q = "", host, branch, limit }: SessionsQuery): SearchView {
  const words = q.toLowerCase().match(/\S+/g) ?? [];
  const sessions = selectSessions(store).filter(
    ({ session, progress }) => (!host || session.host === host) && (!branch || progress.branch === branch),
  );
  const steps: FoundStep[] = [];
  for (const step of stepsOf(store, sessions, q)) {
    const lines = step.text.trim().split("\n");
    const text = oneLine(lines[0] ?? "", LINE_LENGTH);
    if (steps.push({ ...step, text, excerpt: excerptOf(lines, words), goal: goalOf(store, step.session) }) > limit)
      break;
  }
  return {
    failures: failuresView(store, { q, limit: MOST_FAILURES }),
    steps: steps.slice(0, limit),
    hasMoreSteps: steps.length > limit,
  };
}
