import { likelyFailures } from "../failures/list.ts";
import { isReworded, savedRecordOf } from "../failures/records.ts";
import { describeFailure } from "../failures/wording.ts";
import { listSkills } from "../learning/skills/catalog.ts";
import type { Skill } from "../learning/skills/skill.ts";
import { ARCHIVE_FOLDER, DERIVED } from "../memory/places.ts";
import type { Basis, Kind } from "../memory/record.ts";
import { selectRecords, visibleRows } from "../memory/records.ts";
import { standingOf } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { oneLine } from "../project/text.ts";
import { listActivity, listWarnings, type Warning } from "./activity.ts";
import { type Figures, figuresOf } from "./figures.ts";
import { type Repetition, repetitionOf } from "./repetition.ts";
import { type WorkInProgress, workInProgress } from "./work.ts";

export interface Report extends Figures {
  repetition: Repetition;
  learned: {
    /** Records that are not archived. A failure counts only once it has a file. */
    byKind: Partial<Record<Kind, number>>;
    /** The newest that are current. */
    records: { id: string; kind: Kind; basis: Basis; text: string }[];
    /** The failures most likely to come back. */
    failures: { id: string; text: string; sessions: number }[];
    skills: Pick<Skill, "name" | "description" | "status" | "trust">[];
  };
  /** The latest. `observed` counts all of them. */
  warnings: Warning[];
  work: WorkInProgress;
}

const MOST = { records: 10, failures: 8, warnings: 10 };
const KEPT = `(place != '${DERIVED}' or kind != 'failure') and place not like 'library:%'
  and file not like '${ARCHIVE_FOLDER}/%'`;

function countByKind(store: Store): Report["learned"]["byKind"] {
  const sql = `select kind, count(distinct twin) n from records where ${KEPT} and ${visibleRows(store)}
    group by kind order by n desc`;
  return Object.fromEntries(store.db.all<{ kind: Kind; n: number }>(sql).map(({ kind, n }) => [kind, n]));
}

/** Leaves out the failures that this clone has seen, which the report lists by themselves. */
function newestRecords(store: Store): Report["learned"]["records"] {
  const seenHere = "select row from failures join record_keys on key = 'trigger:failure:' || failures.id";
  const where = `${KEPT} and kind not in ('task', 'handoff') and (kind != 'failure' or row not in (${seenHere}))`;
  const newest = new Map<string, Report["learned"]["records"][number]>();
  for (const record of selectRecords(store, where)) {
    const { id, kind, basis, text, twinKey } = record;
    if (standingOf(store, record).state === "current") newest.set(twinKey, { id, kind, basis, text });
    if (newest.size === MOST.records) break;
  }
  return [...newest.values()];
}

/** What was learned, what came of the warnings, what it all cost, and what is being worked on. */
export function report(store: Store): Report {
  const [sessions, warnings] = [listActivity(store), listWarnings(store)];
  return {
    repetition: repetitionOf(store, sessions),
    ...figuresOf(sessions, warnings),
    learned: {
      byKind: countByKind(store),
      records: newestRecords(store),
      failures: likelyFailures(store, MOST.failures).map((failure) => {
        const record = savedRecordOf(store, failure.id);
        const text = record && isReworded(record) ? oneLine(record.text, 320) : describeFailure(failure, 90);
        return { id: failure.id, text, sessions: failure.sessions };
      }),
      skills: listSkills(store)
        .filter(({ status, authorship }) => status !== "retired" && authorship !== "hand-written")
        .map(({ name, description, status, trust }) => ({ name, description, status, trust })),
    },
    warnings: warnings.slice(0, MOST.warnings),
    work: workInProgress(store),
  };
}
