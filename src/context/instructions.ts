import { dirname, resolve } from "node:path";
import { hostInstructions } from "../hosts/instruction-files.ts";
import type { MemoryRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { readBytes, statOf } from "../project/files.ts";
import { saysTheSame } from "../statements/compare.ts";
import { keywords } from "../text/terms.ts";
import type { Listener } from "./candidate.ts";

const MAX_BYTES_READ = 64 * 1024;
const loaded = new WeakMap<Listener, string[]>();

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

/** Whether the host's own instruction files say this already, in nearly the same words. */
export function isInInstructions(store: Store, record: MemoryRecord, listener?: Listener): boolean {
  if (!listener || record.pinned) return false;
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
