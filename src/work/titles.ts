import { posix } from "node:path";
import type { Basis } from "../memory/record.ts";
import { oneLine } from "../project/text.ts";
import { sentencesOf } from "../text/prose.ts";
import type { Episode } from "./episode.ts";
import { bestOf, mainRequest, type Request } from "./requests.ts";
import { topicOf } from "./words/goal.ts";

export interface Title {
  text: string;
  basis: Basis;
}

/** "wip" and "fix tests" name nothing. */
const WORDS_TO_NAME_WORK = 2;

/** A request that comes to its files sooner than this has opened with its point. */
const SENTENCES_OF_STORY = 3;

function titled(text: string | undefined, basis: Basis): Title | undefined {
  return text && topicOf(text).length >= WORDS_TO_NAME_WORK ? { text, basis } : undefined;
}

function sizeOf({ requests }: Episode): number {
  return requests.reduce((sum, { edits }) => sum + edits, 0);
}

/** The episode that did most of the work. The first one set it up, so it wins unless another did far more. */
export function mainEpisode<T extends Episode>(episodes: readonly T[]): T | undefined {
  const asked = episodes.filter(({ goal }) => goal);
  const named = asked.filter(({ goal = "" }) => topicOf(goal).length > 0);
  const weigh = (episode: T, index: number): number => (sizeOf(episode) + 1) * (index === 0 ? 4 : 1);
  return bestOf(named, weigh) ?? asked[0] ?? episodes[0];
}

/** A request may open with a long story. Its point is then the first sentence that names a file which was changed for it. */
function pointOf({ line, whole }: Request, { edited }: Episode): string {
  const namesFile = (text: string): boolean => edited.some((path) => text.includes(posix.basename(path)));
  if (!line.endsWith("…") || namesFile(line)) return line;
  const sentences = sentencesOf(whole);
  const at = sentences.findIndex(namesFile);
  return at < SENTENCES_OF_STORY ? line : oneLine(sentences[at] ?? line, line.length);
}

/** Whether nothing names the work but a request as it was typed. */
export function isNamedByPrompt(episodes: readonly Episode[]): boolean {
  return titleOf(episodes)?.basis === "user" && !mainRequest(mainEpisode(episodes)?.requests ?? [])?.isPlan;
}

/** The best name for the work of these episodes. Whatever was written to name it comes before any request. */
export function titleOf(episodes: readonly Episode[]): Title | undefined {
  const main = mainEpisode(episodes);
  if (!main) return undefined;
  const request = mainRequest(main.requests);
  const commits = episodes.flatMap((episode) => episode.commits).filter(({ subject }) => titled(subject, "observed"));
  const commit = titled(bestOf(commits.toReversed(), ({ files }) => files)?.subject, "observed");
  return (
    titled(main.account?.title, "inferred") ??
    titled(episodes.findLast(({ pullRequest }) => pullRequest?.title)?.pullRequest?.title, "observed") ??
    // A commit on the way names only a part of what is still going on.
    (episodes.at(-1)?.committed ? commit : undefined) ??
    titled(main.written?.heading, "claimed") ??
    titled(request?.isPlan ? request.line : undefined, "user") ??
    titled(main.hostTitle, "inferred") ??
    (request || main.goal ? { text: request ? pointOf(request, main) : (main.goal ?? ""), basis: "user" } : commit)
  );
}
