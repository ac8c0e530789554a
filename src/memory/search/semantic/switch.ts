import { resolve } from "node:path";
import { CarryoverError, messageOf } from "../../../project/errors.ts";
import { count } from "../../../project/text.ts";
import type { Store } from "../../store.ts";
import { downloadModel } from "./download.ts";
import { modelIn, tryModel } from "./model.ts";
import { chooseFolder, chosenFolder } from "./setting.ts";
import { countUnread, readAllRecords } from "./vectors.ts";

export interface SearchStatus {
  /** The folder of the model that `recall` uses. Absent when it matches words alone. */
  model?: string;
  /** Records that the model has yet to read. */
  unread?: number;
  /** Why the model that the user chose is not used. */
  problem?: string;
}

/** Only with `run` is the model started, which finds a damaged one. */
export function searchStatus(store: Store, { run = false } = {}): SearchStatus {
  try {
    const folder = chosenFolder();
    if (!folder) return {};
    const model = modelIn(folder);
    if (run) tryModel(model);
    return { model: folder, unread: countUnread(store, model) };
  } catch (error) {
    if (!(error instanceof CarryoverError)) throw error;
    return { problem: messageOf(error) };
  }
}

export function describeSearch({ model, unread, problem }: SearchStatus): string {
  if (!model) return `By words alone.${problem ? ` ${problem}` : ""}`;
  return `By words and meaning, with the model in ${model}${unread ? ` (${count(unread, "record")} still to read)` : ""}.`;
}

/** `choice` is `off`, `on` for the usual model, or the folder of another. A model that does not run changes nothing. */
export async function switchModel(store: Store, choice: string, report: (line: string) => void): Promise<SearchStatus> {
  const word = choice.trim().toLowerCase();
  if (!word) throw new CarryoverError("USAGE", "Say `on`, `off`, or the folder of a model.");
  if (word === "off") {
    chooseFolder(undefined);
    return {};
  }
  const model = modelIn(word === "on" ? await downloadModel(report) : resolve(choice));
  tryModel(model);
  chooseFolder(model.folder);
  readAllRecords(store, model, (left) => report(`Reading ${count(left, "record")}`));
  return searchStatus(store);
}
