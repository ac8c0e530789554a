import { count } from "../../project/text.ts";
import { keptPart, percent } from "../costs.ts";
import type { AuditFinding } from "../finding.ts";
import { filesOf, type HostLoads, type InstructionFile, loadsAtStart } from "../loads.ts";

const MOST_LINES = 200;
/** What 200 very full lines come to, for a file whose lines are whole paragraphs. */
const MOST_TOKENS = 6_000;

export function isTooLong({ lines, tokens }: InstructionFile): boolean {
  return lines.length > MOST_LINES || tokens > MOST_TOKENS;
}

function describe(hosts: readonly HostLoads[], file: InstructionFile): string {
  const readers = hosts.flatMap((reader) => {
    const load = reader.loads.find((candidate) => candidate.file === file && loadsAtStart(candidate));
    const kept = load ? keptPart(reader, load) : 0;
    return load ? { title: reader.host.title, kept, share: (file.tokens * kept) / reader.host.window } : [];
  });
  const worst = readers.reduce((a, b) => (b.share > a.share ? b : a));
  const size = `${count(file.lines.length, "line")}, ${Math.ceil(Buffer.byteLength(file.text) / 1024)} KB`;
  return [
    `${size}: about ${file.tokens} tokens at every start, ${percent(worst.share)} of ${worst.title}'s window.`,
    ...readers.flatMap(({ title, kept }) => (kept < 1 ? `${title} reads only the first ${percent(kept)} of it.` : [])),
    `Keep it under ${MOST_LINES} lines and ${MOST_TOKENS} tokens.`,
  ].join(" ");
}

/** The largest first. */
export function findTooLong(hosts: readonly HostLoads[]): AuditFinding[] {
  return filesOf(hosts, loadsAtStart)
    .filter(isTooLong)
    .sort((a, b) => b.tokens - a.tokens)
    .map((file) => ({ file: file.path, line: 1, rule: "too-long", message: describe(hosts, file) }));
}

export function findUnreadable(hosts: readonly HostLoads[]): AuditFinding[] {
  return filesOf(hosts).flatMap(({ path, problem }) =>
    problem ? { file: path, line: 1, rule: "unreadable", message: problem } : [],
  );
}
