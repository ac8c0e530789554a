import { basename } from "node:path";
import { locateProject } from "../../project/project.ts";
import { currentBranch } from "../../project/refs.ts";
import type { UndoStack } from "../changes/undo-stack.ts";

export interface ProjectView {
  name: string;
  branch?: string;
  /** The change that an undo would take back. */
  undoable?: string;
}

export function projectView(cwd: string, undos: UndoStack): ProjectView {
  const project = locateProject(cwd);
  return { name: basename(project.root), branch: currentBranch(project), undoable: undos.latest };
}
