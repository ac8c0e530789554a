// Fills the map's cache for the hooks, which only read it. It takes one core, at the lowest priority.
import { constants, setPriority } from "node:os";
import { noteTrouble } from "../journal/troubles.ts";
import { deadlineIn } from "../project/deadline.ts";
import { tryLock } from "../project/lock.ts";
import { locateProject } from "../project/project.ts";
import { withCache } from "./cache/database.ts";
import { refreshCache } from "./cache/refresh.ts";

/** The next worker goes on from where this one stops. */
const MOST_MS = 2 * 60_000;

const project = locateProject(process.cwd());
const release = tryLock(project, "warm-map");
if (release) {
  try {
    setPriority(constants.priority.PRIORITY_LOW);
    await withCache(project, (cache) =>
      refreshCache(project, cache, { deadline: deadlineIn(MOST_MS), mostParsers: 1 }),
    );
  } catch (error) {
    noteTrouble(project, "mapping", error);
  }
  release();
}
