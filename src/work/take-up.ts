// Whether work on a request carries on the episode at hand or starts another.
import { dirname } from "node:path/posix";
import { isInquiry } from "../text/prose.ts";
import { type Episode, filesOfEpisode, hasWork, newEpisode } from "./episode.ts";
import type { Progress } from "./progress.ts";
import { mainRequest, type Request, requestTakenUp, subjectOfFiles, WORDS_TO_STAND_ALONE } from "./requests.ts";
import { sharesSubject, topicOf } from "./words/goal.ts";

/** What the agent did first about the request. */
interface FirstStep {
  paths?: readonly string[];
  isSamePlan?: boolean;
  /** It committed, reverted or opened a pull request, all of which act on the work so far. */
  isWrappingUp?: boolean;
}

const MAX_REQUESTS = 8;

/** Tests and documents follow the code that they are about. */
const FOLLOWS_CODE = /(?:^|[/._-])(?:tests?|specs?)[/._-]|\.(?:md|rst|adoc)$/i;

function isNewWork(episode: Episode, request: Request, { paths, isSamePlan, isWrappingUp }: FirstStep): boolean {
  const subject = topicOf(request.line);
  if (!hasWork(episode) || isSamePlan || isWrappingUp) return false;
  const files = filesOfEpisode(episode);
  const touchesSame = paths?.some((path) => files.includes(path)) ?? false;
  const followsCode = paths?.every((path) => FOLLOWS_CODE.test(path)) ?? false;
  if (episode.committed) {
    const isSmall = !request.isPlan && (followsCode || (touchesSame && subject.length < WORDS_TO_STAND_ALONE));
    return !isSmall && !(episode.pullRequest && touchesSame) && !sharesSubject(subject, topicOf(episode.goal ?? ""));
  }
  // Until a commit draws a line, only a request with nothing at all in common is other work. A correction is not.
  if (isInquiry(request.line)) return false;
  const isNearby = paths?.some((path) => path.includes("/") && files.some((file) => dirname(file) === dirname(path)));
  if (touchesSame || (isNearby && episode.requests.length > 1) || followsCode || subject.length < WORDS_TO_STAND_ALONE)
    return false;
  const known = [...episode.requests.flatMap(({ whole }) => topicOf(whole)), ...subjectOfFiles(files)];
  return ![...topicOf(request.whole), ...subjectOfFiles(paths ?? [])].some((word) => known.includes(word));
}

/** Work has begun on what was asked. Returns the episode that it belongs to. */
export function takeUpRequest(progress: Progress, step: FirstStep): Episode {
  const request = requestTakenUp(progress.pending, step.paths);
  if (request && isNewWork(progress.episode, request, step)) {
    progress.episode.midTurn = false;
    progress.episode = newEpisode(progress.episode.number + 1, request.at, progress.branch);
  }
  const { episode } = progress;
  if (request && !(step.isWrappingUp && hasWork(episode))) {
    if (!hasWork(episode)) episode.startedAt = request.at;
    if (request.isPlan) episode.written = { steps: request.steps, begun: false };
    const requests = [...episode.requests, { ...request, steps: [] }];
    const main = mainRequest(requests);
    episode.requests = requests.filter(
      (one, index) => one === main || index === 0 || index >= requests.length - MAX_REQUESTS,
    );
  }
  episode.goal = mainRequest(episode.requests)?.line;
  episode.references = [...new Set([...episode.references, ...progress.pendingReferences])];
  Object.assign(progress, { pending: [], pendingReferences: [] });
  return Object.assign(episode, { lastAt: progress.lastAt, midTurn: progress.midTurn });
}
