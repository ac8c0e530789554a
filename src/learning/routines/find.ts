// Finds routines by counting: words of the user's after which the agent does the same thing, session after session.
import { isPassive } from "../../evidence/programs.ts";
import { stemsOf, subjectOf } from "../../text/likeness.ts";
import { keywords } from "../../text/terms.ts";
import { openingOf } from "./cues.ts";
import type { Request } from "./requests.ts";

export interface Routine {
  /** The words that ask for it, the surest first. */
  cues: string[];
  /** What sets it apart from other work: programs with their subcommands, or a file. Empty if only the words recur. */
  actions: string[];
  /** Oldest first. */
  requests: Request[];
}

export const MIN_SESSIONS = 3;

/** The action follows at least this share of the requests with the cue, and this many times the share of the others. */
const SURE = { share: 0.6, lift: 3 };
/** With no action to go by, a cue must make up this much of its requests. */
const MIN_SHARE_OF_WORDS = 0.35;
const MAX_CUES = 6;

export function sessionsOf(requests: readonly Request[]): string[] {
  return [...new Set(requests.map(({ turn }) => turn.session))];
}

function indexBy(requests: readonly Request[], keysOf: (request: Request) => Iterable<string>): Map<string, Request[]> {
  const index = new Map<string, Request[]>();
  for (const request of requests) {
    for (const key of keysOf(request)) index.get(key)?.push(request) ?? index.set(key, [request]);
  }
  return index;
}

/** Each word of the requests, and each pair of neighbours, with the requests that hold it. */
function* recurringCues(requests: readonly Request[]): Generator<{ cue: string; asked: Request[] }> {
  const byStem = indexBy(requests, ({ stems }) => stems);
  const seen = new Set<string>();
  for (const { turn } of requests) {
    const words = keywords(openingOf(turn.text)).filter((word) => stemsOf(word).size === 1);
    for (const cue of [...words, ...words.slice(1).map((word, index) => `${words[index]} ${word}`)]) {
      const [first = "", second = first] = [...stemsOf(cue)].sort();
      if (seen.size === seen.add(`${first} ${second}`).size) continue;
      const asked = (byStem.get(first) ?? []).filter(({ stems }) => stems.has(second));
      if (sessionsOf(asked).length >= MIN_SESSIONS) yield { cue, asked };
    }
  }
}

export const shareOf = (requests: readonly Request[], holds: (request: Request) => boolean): number =>
  requests.filter(holds).length / requests.length;

/** Much work starts with `git log`, so it says less than what changes something. */
function onlyLooks(action: string): boolean {
  const [program = "", ...args] = action.split(" ");
  return isPassive({ program, args });
}

const did = ({ actions }: Routine, request: Request): boolean => actions.some((action) => request.actions.has(action));

/** Whether most of these requests were for the routine, going by their words or by what followed them. */
function areMostlyFor(routine: Routine, requests: readonly Request[]): boolean {
  return shareOf(requests, (request) => routine.requests.includes(request) || did(routine, request)) >= SURE.share;
}

/** A routine for each cue that recurs, with the action that it foretells best. The most marked come first. */
function candidatesIn(requests: readonly Request[]): Routine[] {
  const byAction = indexBy(requests, ({ actions }) => actions);
  const busy = requests.filter(({ ran }) => ran.length > 0).length;
  const candidates = [...recurringCues(requests)].flatMap(({ cue, asked }) => {
    const links = [...indexBy(asked, ({ actions }) => actions)].flatMap(([action, hits]) => {
      const all = byAction.get(action)?.length ?? 0;
      const share = hits.length / asked.length;
      const shareElsewhere = (all - hits.length) / Math.max(1, busy - asked.length);
      const sessions = sessionsOf(hits).length;
      if (sessions < MIN_SESSIONS || share < SURE.share || share < SURE.lift * shareElsewhere) return [];
      const weight = onlyLooks(action) ? 0.25 : 1;
      return { actions: [action], strength: 1 + (weight * sessions * share * hits.length) / all };
    });
    const gists = asked.filter(({ stems, ran }) => ran.length > 0 && 2 / stems.size >= MIN_SHARE_OF_WORDS);
    const isGist = cue.includes(" ") && sessionsOf(gists).length >= MIN_SESSIONS;
    const byWords = isGist ? { actions: [], strength: 1 - 1 / gists.length } : undefined;
    const best = links.sort((a, b) => b.strength - a.strength)[0] ?? byWords;
    return best ? { cues: [cue], requests: asked, ...best } : [];
  });
  // Where the request was always "cut a release", "cut" alone would meet too much else.
  const exactness = ({ cues }: Routine): number => subjectOf(cues.join(" ")).size;
  return candidates.sort((a, b) => b.strength - a.strength || exactness(b) - exactness(a));
}

const isAboutFile = ({ actions, requests }: Routine): boolean =>
  requests.some(({ edited }) => edited.some((path) => actions.includes(path)));

/** The routines among requests, the most marked first. What is mostly asked for together, as a push and a commit, is one. */
export function routinesIn(requests: readonly Request[]): Routine[] {
  const ordered = requests.toSorted((a, b) => a.turn.at.localeCompare(b.turn.at));
  const routines: Routine[] = [];
  for (const candidate of candidatesIn(ordered)) {
    const same = routines.find(
      (known) => isAboutFile(known) === isAboutFile(candidate) && areMostlyFor(known, candidate.requests),
    );
    if (!same) {
      routines.push(candidate);
      continue;
    }
    // A word that only came along with a better cue is none itself.
    const added = candidate.requests.filter((request) => !same.requests.includes(request));
    const isCue = sessionsOf(added).length >= 2 && shareOf(added, (request) => did(candidate, request)) >= SURE.share;
    if (!isCue || same.cues.length >= MAX_CUES) continue;
    same.cues.push(...candidate.cues);
    same.actions.push(...candidate.actions.filter((action) => !onlyLooks(action)));
    same.requests = ordered.filter((request) => same.requests.includes(request) || added.includes(request));
  }
  return routines;
}
