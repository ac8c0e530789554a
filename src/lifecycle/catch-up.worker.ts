// Finishes the indexing that a hook had no time for, and proves new rules.
import { noteTrouble } from "../journal/troubles.ts";
import { tryLock } from "../project/lock.ts";
import { locateProject } from "../project/project.ts";
import { withStore } from "./open.ts";

const project = locateProject(process.cwd());
const release = tryLock(project, "catch-up");
if (release) {
  await withStore(project.root, () => {}).catch((error) => noteTrouble(project, "indexing", error));
  release();
}
