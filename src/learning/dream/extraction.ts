import { join } from "node:path";
import { packageVersion } from "../../installation.ts";
import { readText, writeText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { requestOf } from "../../work/words/goal.ts";
import { turnsToRead } from "../reader/read.ts";
import { type Habits, habitsOf } from "../templates/habits.ts";
import { type Trajectory, taskOf, userWordsOf, verdictOf } from "../trajectory.ts";

/** What code finds in one trajectory. It is kept, as a later dream may not be given that trajectory again. */
export interface Extraction extends Habits {
  /** Changes when the trajectory does, or the way of reading it. */
  hash: string;
  host: string;
  /** Equal for attempts at one task. Known only for runs that have a verdict. */
  task?: string;
  goal?: string;
  verdict?: "passed" | "failed";
  /** A person wrote all of its turns. */
  isTyped: boolean;
}

function extract(trajectory: Trajectory, hash: string): Extraction {
  const { host, task } = trajectory.session;
  const request = userWordsOf(trajectory)[0]?.text ?? "";
  const verdict = verdictOf(trajectory);
  return {
    ...{ ...habitsOf(trajectory), hash, host, verdict },
    task: taskOf(trajectory),
    goal: verdict && (task ?? requestOf(request)),
    isTyped: turnsToRead(trajectory).every(({ byProgram }) => !byProgram),
  };
}

const cacheFile = (folder: string, key: string): string => join(folder, "extractions", `${key}.json`);

export function cachedExtraction(folder: string, key: string): Extraction | undefined {
  return parseObject(readText(cacheFile(folder, key)) ?? "") as Extraction | undefined;
}

/** A trajectory that has not changed is not analysed again. */
export function extractionOf(trajectory: Trajectory, folder: string): Extraction {
  // Formats without a clock are dated by their file, which a copy changes.
  const content = trajectory.steps.map(({ event }) => fingerprint(JSON.stringify({ ...event, at: "" })));
  const hash = fingerprint([packageVersion(), ...content].join());
  const cached = cachedExtraction(folder, trajectory.key);
  if (cached?.hash === hash) return cached;
  const json = JSON.stringify(extract(trajectory, hash));
  writeText(cacheFile(folder, trajectory.key), json);
  // Parsing it back frees the whole outputs that its short strings were cut from.
  return JSON.parse(json);
}
