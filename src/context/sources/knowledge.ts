import { recordsAt } from "../../memory/anchors.ts";
import type { Kind, StoredRecord } from "../../memory/record.ts";
import { recordsOfKind } from "../../memory/records.ts";
import { searchRecords } from "../../memory/search.ts";
import { isInForce, standingOf } from "../../memory/state.ts";
import type { Store } from "../../memory/store.ts";
import type { BriefRequest, Line } from "../line.ts";
import { recordLine } from "../record-line.ts";

const KNOWLEDGE: Kind[] = ["constraint", "preference", "decision", "fact", "recipe"];

function linesOf(store: Store, records: Iterable<StoredRecord>, priority: number): Line[] {
  return [...records].flatMap((record) => {
    const standing = standingOf(store, record);
    return isInForce(standing) ? recordLine(record, standing, record.pinned ? 90 : priority) : [];
  });
}

export function knowledgeBrief(store: Store, _request: BriefRequest): Line[] {
  return KNOWLEDGE.flatMap((kind) => linesOf(store, recordsOfKind(store, kind, 20), kind === "constraint" ? 80 : 50));
}

export function countKnowledge(store: Store): number {
  const sql = "select count(distinct id) n from records where kind in (select value from json_each(?))";
  return store.db.get<{ n: number }>(sql, JSON.stringify(KNOWLEDGE))?.n ?? 0;
}

export function knowledgeForPrompt(store: Store, prompt: string): Line[] {
  return linesOf(store, searchRecords(store, prompt, KNOWLEDGE), 50).slice(0, 3);
}

export function knowledgeForPaths(store: Store, paths: readonly string[]): Line[] {
  return linesOf(
    store,
    paths.flatMap((path) => recordsAt(store, path)),
    70,
  );
}
