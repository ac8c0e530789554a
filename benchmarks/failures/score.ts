import { readFileSync } from "node:fs";
import { join } from "node:path";
import { savedFailureRecords } from "../../src/failures/records.ts";
import { type Replayed, replay, withThrowawayStore } from "../../src/lifecycle/replay.ts";
import type { Store } from "../../src/memory/store.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { failuresView } from "../../src/viewer/views/failures.ts";
import { SHARED } from "../../test/support/scratch.ts";

export interface Labels {
  failed: Set<string>;
  hidden: Set<string>;
  repeats: Set<string>;
}

export interface Project {
  name: string;
  sessions: number;
  calls: Replayed[];
  records: string[];
  /** Failed command lines that find a failure when pasted into the viewer's search. */
  found: Share;
}

/** A count, and the count that it is a part of. */
export type Share = [part: number, whole: number];

export interface Figures {
  /** Commands before which the guard spoke, to stop them or to advise. */
  spoke: Share;
  /** Stops before a command that failed. */
  right: Share;
  /** Stops that say what to do instead. */
  advised: Share;
  /** Repeats that were warned of or recognised, and those of them that came with a fix. */
  repeats: Share;
  withFix: Share;
  hidden: Share;
}

const readJson = (file: string) => JSON.parse(readFileSync(file, "utf8"));
const published = (): Record<string, Record<keyof Labels, string[]>> =>
  readJson(join(SHARED, "corpus/labels.json")).series;

/** The labels as published, or with the corrections that are listed beside this file. */
export function readLabels({ corrected }: { corrected: boolean }): Labels {
  const all = (kind: keyof Labels) => new Set(Object.values(published()).flatMap((labels) => labels[kind]));
  const labels = { failed: all("failed"), hidden: all("hidden"), repeats: all("repeats") };
  if (!corrected) return labels;
  const { passed, failed } = readJson(join(import.meta.dirname, "corrections.json"));
  for (const id of Object.keys(passed)) for (const set of Object.values(labels)) set.delete(id);
  for (const id of Object.keys(failed)) labels.failed.add(id);
  return labels;
}

/** Replays each project in a store of its own. `inspect` sees the store before it is removed. */
export function replayCorpus(inspect?: (project: Project, store: Store) => void): Project[] {
  return Object.keys(published()).map((name) => {
    const { sessions } = readTranscripts([join(SHARED, "corpus/series", name)]);
    return withThrowawayStore((store) => {
      const calls = replay(store, sessions);
      const records = [...savedFailureRecords(store, -1)].map((record) => record.text);
      const failed = calls.filter(({ outcome }) => outcome === "failed");
      const finding = failed.filter(({ event }) => failuresView(store, { q: event.command, limit: 0 }).matching > 0);
      const found: Share = [finding.length, failed.length];
      const project = { name, sessions: sessions.length, calls, records, found };
      inspect?.(project, store);
      return project;
    });
  });
}

/** One trap is so frequent in this corpus that it would carry any pooled figure. */
export function isDominantTrap({ event }: Replayed): boolean {
  return /\brtk bun\b/.test(event.command);
}

export function figuresOf(calls: Replayed[], labels: Labels): Figures {
  const labelled = (set: Set<string>) => (call: Replayed) => set.has(call.event.callId ?? "");
  const share = (whole: Replayed[], test: (call: Replayed) => unknown): Share => [
    whole.filter(test).length,
    whole.length,
  ];
  const repeats = calls.filter(labelled(labels.repeats));
  const stops = calls.filter(({ warning }) => warning);
  const caught = ({ warning, recall }: Replayed) => warning ?? recall;
  return {
    spoke: share(calls, ({ spoke }) => spoke),
    right: share(stops, labelled(labels.failed)),
    advised: share(stops, ({ warning }) => warning?.fix),
    repeats: share(repeats, caught),
    withFix: share(repeats.filter(caught), ({ fix }) => fix),
    hidden: share(calls.filter(labelled(labels.hidden)), ({ outcome }) => outcome === "failed"),
  };
}

/** Of the sessions in which the dominant trap bit, those in which the guard stopped it. */
export function dominantTrapSessions(calls: Replayed[], labels: Labels): Share {
  const bitten = calls.filter((call) => isDominantTrap(call) && labels.failed.has(call.event.callId ?? ""));
  const sessions = (some: Replayed[]) => new Set(some.map(({ session }) => session)).size;
  return [sessions(bitten.filter(({ warning }) => warning)), sessions(bitten)];
}
