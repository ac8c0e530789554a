import { linkSkills } from "../../learning/skills/links.ts";
import { rebuildIndex } from "../../lifecycle/open.ts";
import { rereadForgotten } from "../../memory/forgotten.ts";
import type { Store } from "../../memory/store.ts";
import { type FileChange, trackChanges, undoChanges } from "../../memory/undo.ts";
import { CarryoverError } from "../../project/errors.ts";

export interface Made {
  /** What was done, as a person would say it: "Pinned …". */
  label: string;
  /** What else came of it. */
  notes?: string[];
  /** It changed what the index draws from the journals. */
  forgot?: boolean;
}

export interface Done {
  message: string;
}

/** The changes made in the page. They are held in memory only, so that what was forgotten is on no disk. */
export class UndoStack {
  readonly #made: (Made & { changes: FileChange[] })[] = [];

  get latest(): string | undefined {
    return this.#made.at(-1)?.label;
  }

  make(change: () => Made): Done {
    const { result, changes } = trackChanges(change);
    this.#made.push({ ...result, changes });
    return { message: [result.label, ...(result.notes ?? [])].join(". ") };
  }

  undo(store: Store): Done {
    const made = this.#made.at(-1);
    if (!made) throw new CarryoverError("NOT_FOUND", "Nothing is left to undo.");
    try {
      undoChanges(store.project, made.changes);
    } catch (error) {
      // A change that can no longer be taken back must not block those before it.
      if (error instanceof CarryoverError) this.#made.pop();
      throw error;
    }
    this.#made.pop();
    rereadForgotten(store);
    if (made.forgot) rebuildIndex(store);
    linkSkills(store.project);
    return { message: `Undone: ${made.label}` };
  }
}

/** Refuses to save an edit over a text that its author has not seen. */
export function requireUnchanged(text: string | undefined, seen: string): void {
  if (text === seen) return;
  throw new CarryoverError("REFUSED", "It was changed while you were editing. Copy your text, then edit it again.");
}
