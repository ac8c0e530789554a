import type { Store } from "../../memory/store.ts";
import { CarryoverError } from "../../project/errors.ts";

export interface Undoable {
  /** What was done, as a person would say it: "Pinned …". */
  label: string;
  undo(store: Store): void;
}

export interface Done {
  message: string;
}

/** The changes made in the page. They are held in memory only, so that what was forgotten is on no disk. */
export class UndoStack {
  readonly #changes: Undoable[] = [];

  get latest(): string | undefined {
    return this.#changes.at(-1)?.label;
  }

  push(change: Undoable): Done {
    this.#changes.push(change);
    return { message: change.label };
  }

  undo(store: Store): Done {
    const change = this.#changes.at(-1);
    if (!change) throw new CarryoverError("NOT_FOUND", "Nothing is left to undo.");
    try {
      change.undo(store);
    } catch (error) {
      // A change that can no longer be taken back must not block those before it.
      if (error instanceof CarryoverError) this.#changes.pop();
      throw error;
    }
    this.#changes.pop();
    return { message: `Undone: ${change.label}` };
  }
}

/** Refuses to save an edit over a text that its author has not seen. */
export function requireUnchanged(text: string | undefined, seen: string): void {
  if (text === seen) return;
  throw new CarryoverError("REFUSED", "It was changed while you were editing. Copy your text, then edit it again.");
}
