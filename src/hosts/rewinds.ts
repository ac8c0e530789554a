// No host has a hook for a turn that the user takes back, but their transcripts show it.
import type { PromptEvent, RewindEvent } from "../journal/event.ts";
import { journalFile, readJournal, sessionKey } from "../journal/journal.ts";
import { asNumber, asObject, asString, type JsonObject } from "../project/json.ts";
import { locateProject } from "../project/project.ts";
import { usersWords } from "../transcripts/calls/authorship.ts";
import { textOf } from "../transcripts/calls/content.ts";
import { lastJournalled, lastRecord } from "./look-back.ts";
import { type Origin, type Reading, stamp } from "./reading.ts";

function promptsOf({ host, sessionId, cwd }: Origin): PromptEvent[] {
  const { events } = readJournal(journalFile(locateProject(cwd).writableDir, sessionKey({ host, id: sessionId })));
  return events.filter((event): event is PromptEvent => event.kind === "prompt" && !event.question);
}

/** When the hook heard a prompt. Its clock and the transcript's differ a little, so the words are asked first. */
function heardAt(prompts: readonly PromptEvent[], content: unknown, time: unknown): string | undefined {
  const same = prompts.filter(({ text }) => text === usersWords(textOf(content)));
  const distance = ({ at }: PromptEvent): number => Math.abs(Date.parse(at) - Date.parse(asString(time) ?? ""));
  return (same.length > 0 ? same : prompts).toSorted((a, b) => distance(a) - distance(b))[0]?.at;
}

function rewound(origin: Origin, since: string | undefined, at = stamp(origin).at): RewindEvent[] {
  return since && since < at && lastJournalled(origin, "rewind")?.since !== since
    ? [{ kind: "rewind", at, since }]
    : [];
}

/** Claude Code gives the next prompt the parent of the one that it replaces, which shows only once it is written. */
export function claudeRewind({ transcript_path: file }: JsonObject, origin: Origin): RewindEvent[] {
  const isTyped = (record: JsonObject): boolean =>
    record.type === "user" &&
    !record.isMeta &&
    !record.isSidechain &&
    usersWords(textOf(asObject(record.message).content)) !== "";
  const latest = lastRecord(file, '"role":"user","content":"', isTyped);
  if (!latest || !lastRecord(file, '"parentUuid":"', () => true)) return [];
  const isReplaced = (record: JsonObject): boolean =>
    isTyped(record) && record.parentUuid === latest.parentUuid && record.uuid !== latest.uuid;
  const replaced = lastRecord(file, `"parentUuid":${JSON.stringify(latest.parentUuid)}`, isReplaced);
  if (!replaced) return [];
  const prompts = promptsOf(origin);
  const timeOf = ({ message, timestamp }: JsonObject, among: PromptEvent[]): string | undefined =>
    heardAt(among, asObject(message).content, timestamp);
  const until = timeOf(latest, prompts) ?? "";
  return rewound(
    origin,
    timeOf(
      replaced,
      prompts.filter(({ at }) => at < until),
    ),
    until,
  );
}

export function codexRewind({ transcript_path: file }: JsonObject, origin: Origin): RewindEvent[] {
  const record = lastRecord(
    file,
    '"thread_rolled_back"',
    ({ payload }) => asObject(payload).type === "thread_rolled_back",
  );
  const time = asString(record?.timestamp);
  if (!time || time < (lastJournalled(origin, "prompt")?.at ?? "")) return [];
  const turns = asNumber(asObject(record?.payload).num_turns) ?? 0;
  return turns > 0 ? rewound(origin, promptsOf(origin).slice(-turns)[0]?.at) : [];
}

export function geminiRewind({ transcript_path: file }: JsonObject, origin: Origin): RewindEvent[] {
  const id = lastRecord(file, '"$rewindTo"', (record) => "$rewindTo" in record)?.$rewindTo;
  const message = id ? lastRecord(file, JSON.stringify(id), (record) => record.id === id) : undefined;
  return message ? rewound(origin, heardAt(promptsOf(origin), message.content, message.timestamp)) : [];
}

/** A reading with the rewinds that came before it. */
export function afterRewinds(rewinds: RewindEvent[], reading: Reading | undefined): Reading | undefined {
  return reading && { ...reading, events: [...rewinds, ...reading.events] };
}
