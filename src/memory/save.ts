import { randomBytes } from "node:crypto";
import { chmodSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { redact } from "../journal/redact.ts";
import { CarryoverError } from "../project/errors.ts";
import { makePrivateFolder } from "../project/files.ts";
import { mapStrings } from "../project/json.ts";
import { localFolder, type Project } from "../project/project.ts";
import { slugify } from "../project/text.ts";
import { linkOnTheWay, type Place } from "./places.ts";
import type { MemoryRecord, Scope, StoredRecord } from "./record.ts";
import { formatRecord, MAX_RECORD_BYTES } from "./record-format.ts";
import { indexFile } from "./record-index.ts";
import { getRecord } from "./records.ts";
import type { Store } from "./store.ts";
import { putFile } from "./undo.ts";
import { wordingOf } from "./wording.ts";

export type NewRecord = Pick<MemoryRecord, "kind" | "basis" | "text"> & Partial<MemoryRecord>;

export interface SaveOptions {
  scope: Scope;
  /** Also write a project record to the working tree, where the next commit will publish it. */
  share?: boolean;
}

export function newId(): string {
  return randomBytes(5).toString("hex");
}

/** Text that is fit to publish: no secrets, and no path that names this machine or its user. */
export function publishable(project: Project, text: string, home: string = homedir()): string {
  const replaceFolder = (current: string, folder: string, name: string): string => {
    const pattern = folder.replace(/[$()*+.?[\]^{|}]/g, "\\$&").replace(/[\\/]/g, "[\\\\/]");
    return folder.length < 2 ? current : current.replace(new RegExp(`(?<![\\w.-])${pattern}(?![\\w-])`, "g"), name);
  };
  return replaceFolder(replaceFolder(redact(text), project.root, "."), home, "~");
}

/** A record with every key present. */
export function completeRecord(store: Store, draft: NewRecord): MemoryRecord {
  return {
    ...draft,
    id: draft.id ?? newId(),
    text: draft.text.replace(/\r\n?/g, "\n").trim(),
    created: draft.created ?? store.now().toISOString(),
    paths: draft.paths ?? [],
    supersedes: draft.supersedes ?? [],
    pinned: draft.pinned ?? false,
    triggers: draft.triggers ?? [],
    extra: draft.extra ?? {},
  };
}

/** A readable name that no other record has. */
export function fileNameOf({ kind, text, id }: MemoryRecord): string {
  return `${kind}s/${slugify(text.split("\n", 1)[0] ?? "") || kind}-${slugify(id)}.md`;
}

/** Writes a record's file in one place. */
export function writeRecord(store: Store, place: Place, record: MemoryRecord, existingFile?: string): void {
  const clean = (text: string): string => (place.role === "tree" ? publishable(store.project, text) : redact(text));
  const safe = mapStrings(record, clean);
  if (safe.source?.wording || safe.source?.by === "plain-order") safe.source.wording = wordingOf(safe);
  const text = formatRecord(safe, { local: place.role === "local" });
  if (Buffer.byteLength(text) > MAX_RECORD_BYTES) {
    throw new CarryoverError("TOO_LARGE", `A record holds at most ${MAX_RECORD_BYTES / 1024} KB. Split it up.`);
  }
  const file = existingFile ?? fileNameOf(safe);
  const link = linkOnTheWay(place, file);
  if (link) {
    throw new CarryoverError("REFUSED", `${link} is a symbolic link, which is never followed. Put a folder there.`);
  }
  if (place.scope === "global") makePrivateFolder(place.folder);
  // File first: after a crash, the index can be rebuilt from it.
  putFile(store.project, join(place.folder, file), text);
  if (place.scope === "global") chmodSync(join(place.folder, file), 0o600);
  indexFile(store, place, file);
}

export function placeFor(store: Store, role: Place["role"], scope: Scope): Place {
  return store.places.find((place) => place.role === role && place.scope === scope) as Place;
}

/** Adds a record. It never changes an existing file, so branches merge without conflict. */
export function saveRecord(store: Store, draft: NewRecord, { scope, share = false }: SaveOptions): StoredRecord {
  const record = completeRecord(store, draft);
  if (!record.text) throw new CarryoverError("USAGE", "There is no text to remember. Give a sentence or two.");
  localFolder(store.project);
  writeRecord(store, placeFor(store, "local", scope), record);
  if (share && scope === "project") writeRecord(store, placeFor(store, "tree", scope), record);
  return getRecord(store, record.id);
}
