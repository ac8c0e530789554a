// Reads a large tree at the end of a turn, so that the agent need not wait.
import { noteTrouble } from "../journal/troubles.ts";
import { locateProject } from "../project/project.ts";
import { closeTurnLate } from "./close-turn.ts";
import { openStore } from "./open.ts";

const project = locateProject(process.cwd());
try {
  const store = openStore(project);
  closeTurnLate(store, process.argv[2] ?? "");
  store.close();
} catch (error) {
  noteTrouble(project, "reading the tree", error);
}
