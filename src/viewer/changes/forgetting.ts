import { join } from "node:path";
import { FORGOTTEN_FILE } from "../../memory/forgotten.ts";
import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText, writeText } from "../../project/files.ts";
import { oneLine } from "../../project/text.ts";
import { copyRemark, forgetRemark } from "../../work/remarks/table.ts";
import { findRemark } from "../views/remarks.ts";
import type { Undoable } from "./undo-stack.ts";

/** Runs a change, and returns a function that lifts whatever marks it set against learning a thing again. */
export function notingMarks({ project }: Store, change: () => void): () => void {
  const file = join(project.localDir, FORGOTTEN_FILE);
  const read = (): string => readText(file) ?? "";
  const { length } = read();
  change();
  const marks = read().slice(length);
  return () => {
    if (marks) writeText(file, read().replace(marks, ""));
  };
}

export function forgetQuotedRemark(store: Store, id: string): Undoable {
  const remark = findRemark(store, id);
  if (!remark) throw new CarryoverError("NOT_FOUND", `No remark has the id "${id}". It may have been forgotten.`);
  const putBack = copyRemark(store, id);
  const liftMarks = notingMarks(store, () => forgetRemark(store, id));
  return {
    label: `Forgot “${oneLine(remark.text, 60)}”`,
    undo(later) {
      liftMarks();
      putBack(later);
    },
  };
}
