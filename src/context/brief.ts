import type { Store } from "../memory/store.ts";
import { type Fitted, fitLines, NOTE_FRAME } from "./budget.ts";
import type { BriefRequest, Line } from "./line.ts";
import { failureBrief } from "./sources/failures.ts";
import { countKnowledge, knowledgeBrief } from "./sources/knowledge.ts";
import { mapBrief } from "./sources/map.ts";
import { remarkBrief } from "./sources/remarks.ts";
import { skillBrief } from "./sources/skills.ts";
import { warningBrief } from "./sources/warnings.ts";
import { workBrief } from "./sources/work.ts";

const SOURCES: ((store: Store, request: BriefRequest) => Line[])[] = [
  workBrief,
  failureBrief,
  knowledgeBrief,
  remarkBrief,
  skillBrief,
  mapBrief,
  warningBrief,
];

const PARTIAL: Line = {
  section: "warnings",
  text: "Warning: memory is still being indexed, so this brief is partial. `carryover resume` gives all of it.",
  basis: "observed",
  state: "current",
  priority: 100,
};

export interface ComposedBrief extends Fitted {
  omitted: number;
}

/** What a new context is told. It holds no clock reading, so the same memory gives the same bytes. */
export function composeBrief(
  store: Store,
  request: BriefRequest,
  { budgetTokens = store.config.budgets.brief, partial = false } = {},
): ComposedBrief {
  const seen = new Set<string>();
  const lines = [
    ...SOURCES.flatMap((source) => source(store, { ...request, budgetTokens })),
    ...(partial ? [PARTIAL] : []),
  ].filter((line) => !seen.has(line.id ?? line.text) && seen.add(line.id ?? line.text));
  const unlisted = Math.max(0, countKnowledge(store) - lines.filter((line) => line.section === "knowledge").length);
  const frame = { ...NOTE_FRAME, more: (omitted: number) => `${omitted} more: carryover recall` };
  const fitted = fitLines(lines, budgetTokens, frame, unlisted);
  return { ...fitted, omitted: fitted.dropped.length + unlisted };
}
