// Has the search model read the records that a query had no time for.
import { constants, setPriority } from "node:os";
import { noteTrouble } from "../journal/troubles.ts";
import { modelIn } from "../memory/search/semantic/model.ts";
import { chosenFolder } from "../memory/search/semantic/setting.ts";
import { readAllRecords } from "../memory/search/semantic/vectors.ts";
import { tryLock } from "../project/lock.ts";
import { locateProject } from "../project/project.ts";
import { keepsIndex, withStore } from "./open.ts";

const project = locateProject(process.cwd());
const folder = chosenFolder();
const release = folder && keepsIndex(project) && tryLock(project, "vectors");
if (release) {
  await withStore(project.root, (store) => {
    setPriority(constants.priority.PRIORITY_LOW);
    readAllRecords(store, modelIn(folder));
  }).catch((error) => noteTrouble(project, "the search model", error));
  release();
}
