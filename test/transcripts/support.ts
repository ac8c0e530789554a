import { join } from "node:path";
import type { Event } from "../../src/journal/event.ts";
import { type ImportOptions, importHistory } from "../../src/lifecycle/import.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { journals } from "../support/journals.ts";
import { Scratch, scratchFolder } from "../support/scratch.ts";

/** A folder that holds these files. */
export function folderOf(files: Record<string, string>): Scratch {
  const folder = new Scratch(scratchFolder(), "");
  folder.write(files);
  return folder;
}

/** Formats are told by content, so the name gives no hint. */
export function fileOf(text: string): string {
  return join(folderOf({ transcript: text }).root, "transcript");
}

export function importInto(repo: Scratch, paths: string[] = [], options: ImportOptions = {}) {
  return withStore(repo.root, (store) => importHistory(store, { paths, ...options }));
}

/** One short line for each event but the session's start. */
export function outline(events: Event[]): string[] {
  return events.flatMap((event) => {
    if (event.kind === "start") return [];
    const who = event.agent ? `${event.agent}: ` : "";
    if (event.kind === "command") return `${who}${event.command} -> ${event.status}`;
    const detail =
      "text" in event ? event.text : "paths" in event ? event.paths.join() : "reward" in event ? event.reward : "";
    return `${who}${event.kind} ${detail ?? ""}`.trim();
  });
}

export function eventsIn(...paths: string[]): Event[] {
  const { sessions, skipped } = readTranscripts(paths);
  if (skipped.length > 0) throw new Error(`Skipped ${JSON.stringify(skipped)}`);
  return sessions.flatMap(({ events }) => events);
}

export function journalled(repo: Scratch): Event[] {
  return journals(repo).flatMap(({ events }) => events);
}

export const STORY = [
  "prompt Fix the total.",
  "npm test -> error",
  "edit src/cart.js",
  "npm test -> ok",
  "turn-end Fixed.",
];
