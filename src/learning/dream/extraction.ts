import { join } from "node:path";
import { packageVersion } from "../../installation.ts";
import { readText, writeText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { requestOf } from "../../work/words/goal.ts";
import { condense, type Digest } from "../lessons/condense.ts";
import { struggleOf } from "../lessons/struggle.ts";
import { type Habits, habitsOf } from "../templates/habits.ts";
import { type Trajectory, userWordsOf, verdictOf } from "../trajectory.ts";
import { plainWords } from "../wording.ts";
import type { Finding } from "./finding.ts";
import { statementsOf } from "./statements.ts";

/** All that dreaming needs of one trajectory, which can then be let go. */
export interface Extraction extends Habits {
  /** Changes when the trajectory does, or the way of reading it. */
  hash: string;
  /** Equal for attempts at one task. Known only for runs that have a verdict. */
  task?: string;
  goal?: string;
  verdict?: "passed" | "failed";
  struggled: boolean;
  statements: Finding[];
  /** What a model would be shown. */
  digest?: Digest;
}

function extract(trajectory: Trajectory, hash: string, digestTokens: number | undefined): Extraction {
  const request = userWordsOf(trajectory)[0]?.text ?? "";
  const verdict = verdictOf(trajectory);
  const struggle = struggleOf(trajectory);
  const goal = trajectory.session.task ?? requestOf(request);
  return {
    ...habitsOf(trajectory),
    hash,
    task: verdict && (trajectory.session.task ?? (request && fingerprint(plainWords(request)))),
    goal,
    verdict,
    struggled: struggle.reasons.length > 0,
    statements: statementsOf(trajectory).map((finding) => ({ ...finding, goal })),
    // A run with a verdict may have to share the window with another attempt at its task.
    digest: digestTokens ? condense(trajectory, struggle, verdict ? digestTokens / 2 : digestTokens) : undefined,
  };
}

const cacheFile = (folder: string, key: string): string => join(folder, "extractions", `${key}.json`);

export function cachedExtraction(folder: string, key: string): Extraction | undefined {
  return parseObject(readText(cacheFile(folder, key)) ?? "") as Extraction | undefined;
}

/** Phase one, by code alone. A trajectory that has not changed is not analysed again. */
export function extractionOf(
  trajectory: Trajectory,
  folder: string,
  { digestTokens, save }: { digestTokens?: number; save: boolean },
): Extraction {
  // Formats without a clock are dated by their file, which a copy changes.
  const content = trajectory.steps.map(({ event }) => fingerprint(JSON.stringify({ ...event, at: "" })));
  const hash = fingerprint([packageVersion(), digestTokens, ...content].join());
  const cached = cachedExtraction(folder, trajectory.key);
  if (cached?.hash === hash) return cached;
  const json = JSON.stringify(extract(trajectory, hash, digestTokens));
  if (save) writeText(cacheFile(folder, trajectory.key), json);
  // Parsing it back frees the whole outputs that its short strings were cut from.
  return JSON.parse(json);
}
