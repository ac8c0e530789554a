// Puts Carryover to work for a whole trial, through its own command and hook, so that stops and later notes count.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Reply } from "../../hosts/adapter.ts";
import type { HostName } from "../../hosts/names.ts";
import { distFile } from "../../installation.ts";
import type { Place } from "../../learning/gate/place.ts";
import { statOf } from "../../project/files.ts";
import { asArray, asNumber, asObject, parseObject } from "../../project/json.ts";
import { shellWord } from "../../project/shell-words.ts";
import type { Files } from "../suite/template.ts";
import { mustRun, writeFiles } from "./workspace.ts";

/** Puts the command on the place's path. */
export function installCarryover({ home }: Place): void {
  const command = `exec ${shellWord(process.execPath)} ${shellWord(distFile("carryover.cjs"))} "$@"`;
  writeFiles(home, { ".local/bin/carryover": `#!/bin/sh\n${command}\n` });
}

/** What Carryover has stored in a workspace, less the index, which it rebuilds. */
export function storedMemory({ workspace }: Place): Files {
  const files = [".git/carryover", ".carryover", ".agents"]
    .map((folder) => join(workspace, folder))
    .filter((folder) => statOf(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile() && !entry.name.includes(".db"))
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((file) => [relative(workspace, file), readFileSync(file, "utf8")]));
}

/** The wiring and shared memory join the first commit, so that the agent finds a clean tree. */
export async function wireMemory(place: Place, memory: Files, host: HostName): Promise<void> {
  writeFiles(place.workspace, memory);
  installCarryover(place);
  const wire = host === "generic" ? "" : `carryover init --host ${host} --yes --no-import && `;
  await mustRun(place, `${wire}git add -A && git commit -q --amend --allow-empty --no-edit && carryover status`);
}

export async function sendEvent(place: Place, event: object): Promise<Reply> {
  const input = JSON.stringify({ session: "task", ...event });
  return parseObject(await mustRun(place, "carryover hook generic", { input })) ?? {};
}

/** The tokens that the hooks gave the agent. A trial in which they never ran would measure nothing, so it is an error. */
export async function tokensTold(place: Place): Promise<number> {
  const [latest] = asArray(parseObject(await mustRun(place, "carryover log --json"))?.sessions);
  if (asObject(latest).origin !== "live") throw new Error("The agent never ran Carryover's hooks.");
  return asNumber(asObject(parseObject(await mustRun(place, "carryover report --json"))?.estimated).tokensTold) ?? 0;
}
