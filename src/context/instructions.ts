import { dirname, resolve } from "node:path";
import { hostInstructions } from "../hosts/instruction-files.ts";
import { mainRoot } from "../hosts/wiring/host-files.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { readBytes, statOf } from "../project/files.ts";
import { saysTheSame } from "../statements/compare.ts";
import { keywords } from "../text/terms.ts";
import { filesKnownTo, memoryFormatName } from "../transcripts/memories/host-folders.ts";
import type { Listener } from "./candidate.ts";

const MAX_BYTES_READ = 64 * 1024;
const loaded = new WeakMap<Listener, string[]>();
const knownFiles = new WeakMap<Listener, (file: string) => boolean>();

function textOf(file: string, mostBytes = MAX_BYTES_READ): string {
  return statOf(file)?.isFile() ? readBytes(file, 0, mostBytes).toString() : "";
}

/** The sentences, in lower case, of the files that the listener's host loads at every start. */
function sentencesLoadedBy({ project }: Store, { session }: Listener): string[] {
  const host = hostInstructions(project.root).find((one) => one.host === session.host);
  return (host?.sources ?? []).flatMap(({ path }) => {
    const file = resolve(project.root, path);
    const text = textOf(file, host?.mostBytes);
    const imports = host?.imports ? [...text.matchAll(/^@(\S+)/gm)] : [];
    const all = [text, ...imports.map(([, name = ""]) => textOf(resolve(dirname(file), name)))];
    return all.flatMap((one) => one.toLowerCase().split(/(?<=[.!])\s|\n/));
  });
}

/** Whether the record is our copy of a note that the listener's host shows it anyway. */
function isOwnNote({ project }: Store, { source, origin }: StoredRecord, listener: Listener): boolean {
  const { host } = listener.session;
  if (origin !== "here" || source?.host !== memoryFormatName(host) || !source.step) return false;
  const isKnown = knownFiles.get(listener) ?? filesKnownTo(host, [project.root, mainRoot(project)]);
  knownFiles.set(listener, isKnown);
  return isKnown(source.step);
}

/** Whether the host's own memory holds this already, or its instruction files say it in nearly the same words. */
export function isInInstructions(store: Store, record: StoredRecord, listener?: Listener): boolean {
  if (!listener || record.pinned) return false;
  if (isOwnNote(store, record, listener)) return true;
  const sentences = loaded.get(listener) ?? sentencesLoadedBy(store, listener);
  loaded.set(listener, sentences);
  if (sentences.length === 0) return false;
  const own = { ...record, text: record.text.toLowerCase(), enforce: undefined };
  // Comparing words is slow, and nearly every sentence lacks the record's two longest.
  const telling = keywords(own.text)
    .sort((a, b) => b.length - a.length)
    .slice(0, 2);
  return sentences.some((text) => telling.some((word) => text.includes(word)) && saysTheSame(own, { ...own, text }));
}
