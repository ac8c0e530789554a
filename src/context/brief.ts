import type { Store } from "../memory/store.ts";
import { type Fitted, fitLines, type Line, NOTE_FRAME } from "./budget.ts";
import type { BriefRequest, Candidate } from "./candidate.ts";
import { KINDS_OF_LINE } from "./kinds.ts";
import { failureBrief } from "./sources/failures.ts";
import { countKnowledge, knowledgeBrief } from "./sources/knowledge.ts";
import { mapBrief } from "./sources/map.ts";
import { remarkBrief } from "./sources/remarks.ts";
import { skillBrief } from "./sources/skills.ts";
import { warningBrief } from "./sources/warnings.ts";
import { workBrief } from "./sources/work.ts";
import { BRIEFED, hasHeard, lineId } from "./told.ts";

const SOURCES: ((store: Store, request: BriefRequest) => Candidate[])[] = [
  workBrief,
  failureBrief,
  knowledgeBrief,
  remarkBrief,
  skillBrief,
  mapBrief,
  warningBrief,
];

const PARTIAL: Candidate = {
  kind: "warning",
  body: "memory is still being indexed, so this brief is partial. `carryover resume` gives all of it.",
  basis: "observed",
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
  const lines = [
    ...SOURCES.flatMap((source) => source(store, { ...request, budgetTokens })),
    ...(partial ? [PARTIAL] : []),
  ];
  const { listener, continues } = request;
  if (listener && (continues === "fork" || (continues && hasHeard(store, listener, BRIEFED)))) {
    // A fork has a new id, so what it has heard is not known. It is spared all but what may have gone wrong since.
    const isNews = ({ id, section, text }: Line): boolean =>
      continues === "fork"
        ? section === "unproven"
        : !hasHeard(store, listener, section === "work" || !id ? lineId(text) : id);
    const news = fitLines(lines, budgetTokens, NOTE_FRAME).kept.filter(isNews);
    return { ...fitLines(news, budgetTokens, NOTE_FRAME), omitted: 0 };
  }
  const listed = lines.filter(({ kind }) => KINDS_OF_LINE[kind].section === "knowledge");
  const unlisted = Math.max(0, countKnowledge(store) - listed.length);
  const frame = { ...NOTE_FRAME, more: (omitted: number) => `${omitted} more: carryover recall` };
  const fitted = fitLines(lines, budgetTokens, frame, unlisted);
  return { ...fitted, omitted: fitted.dropped.length + unlisted };
}
