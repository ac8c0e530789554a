import { presentPath } from "../memory/anchors.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Standing } from "../memory/state.ts";
import type { Store } from "../memory/store.ts";
import { listSome, oneLine } from "../project/text.ts";
import type { Line } from "./line.ts";

/** How a record is known, where it came from, and what is wrong with it: "[user, team, stale: a.ts is gone]". */
export function provenance(record: StoredRecord, { state, reason }: Standing): string {
  const origin = record.origin === "here" ? [] : record.origin.replace(":", " ");
  const doubt = state === "current" ? [] : reason ? `${state}: ${reason}` : state;
  return `[${[record.basis, origin, doubt].flat().join(", ")}]`;
}

export function recordLine(store: Store, record: StoredRecord, standing: Standing, priority: number): Line {
  const label = record.kind.replace(/^./, (letter) => letter.toUpperCase());
  const text = oneLine(record.text, 320);
  const unnamed = record.paths.map((anchor) => presentPath(store, anchor)).filter((path) => !text.includes(path));
  const where = unnamed.length > 0 ? ` (${listSome(unnamed, 2)})` : "";
  const rest = text.endsWith("…") ? ` (carryover show ${record.id})` : "";
  return {
    section: "knowledge",
    text: `${label}: ${text}${where}${rest} ${provenance(record, standing)}`,
    basis: record.basis,
    state: standing.state,
    id: record.id,
    priority,
  };
}
