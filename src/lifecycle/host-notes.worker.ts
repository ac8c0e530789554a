// Copies what hosts' agents have written to their own memory.
import { noteTrouble } from "../journal/troubles.ts";
import { writeText } from "../project/files.ts";
import { locateProject } from "../project/project.ts";
import { gatherHostMemories } from "../transcripts/discover.ts";
import { notesStampOf, stampFileOf } from "./host-notes.ts";
import { migrate } from "./migrate.ts";
import { withStore } from "./open.ts";

const project = locateProject(process.cwd());
// Taken first, so that a note which is written meanwhile is read next time.
const stamp = notesStampOf(project);
await withStore(project.root, (store) => {
  const collection = gatherHostMemories(project);
  migrate(store, collection, false);
  for (const { path, reason } of collection.skipped) noteTrouble(project, `reading ${path}`, reason);
}).catch((error) => noteTrouble(project, "reading the hosts' notes", error));
writeText(stampFileOf(project), stamp);
