import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { CarryoverError } from "../../../project/errors.ts";
import { readText, writeText } from "../../../project/files.ts";
import { parseSettings } from "../../../project/jsonc.ts";
import { userConfigFolder } from "../../../project/user-folders.ts";

/** It is the user's own file, so a clone cannot choose a model. */
const settingFile = (): string => join(userConfigFolder(), "search.json");

/** The folder of the model that `recall` uses. Undefined when it matches words alone. */
export function chosenFolder(): string | undefined {
  const file = settingFile();
  const text = readText(file);
  if (text === undefined) return undefined;
  const folder = Object.entries(parseSettings(text, file)).find(([key]) => key.toLowerCase() === "model")?.[1] ?? "";
  if (typeof folder !== "string") throw new CarryoverError("INVALID_FILE", `${file}: "model" must be a folder's path.`);
  return folder.trim() ? resolve(userConfigFolder(), folder.trim()) : undefined;
}

export function chooseFolder(folder: string | undefined): void {
  if (folder === undefined) rmSync(settingFile(), { force: true });
  else writeText(settingFile(), `${JSON.stringify({ model: folder }, null, 2)}\n`);
}
