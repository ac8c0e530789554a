import { type Spend, spendByDay } from "../../learning/models/usage.ts";
import type { Store } from "../../memory/store.ts";
import { type Activity, listActivity, listWarnings, type Warning } from "../../report/activity.ts";
import { type Figures, figuresOf } from "../../report/figures.ts";
import { type Repetition, repetitionOf } from "../../report/repetition.ts";

/** One column of a plot: a session, or the mean of a run of sessions where there are too many to draw. */
export interface Period {
  from: string;
  sessions: number;
  /** Present when it is a single session. */
  session?: string;
  /** None of its sessions was observed live. */
  imported: boolean;
  /** The user repeated themselves after the agent had been told, and when it had not. */
  saidThoughTold: number;
  saidUntold: number;
  repeats: number;
  newFailures: number;
  briefTokens: number;
  noteTokens: number;
}

export interface TrendsView extends Figures {
  periods: Period[];
  mostRepeated: Repetition["most"];
  /** The latest days on which a model was called. */
  spend: (Spend & { day: string })[];
  /** The latest. */
  warnings: Warning[];
}

const MOST = { columns: 120, warnings: 20 };

function periodOf(sessions: Activity[]): Period {
  const { observed, estimated } = figuresOf(sessions, [], []);
  const briefTokens = estimated.tokensByMoment.brief ?? 0;
  const mean = (total: number): number => Math.round((100 * total) / sessions.length) / 100;
  return {
    from: sessions[0]?.startedAt ?? "",
    sessions: sessions.length,
    session: sessions.length === 1 ? sessions[0]?.session : undefined,
    imported: sessions.every(({ imported }) => imported),
    saidThoughTold: mean(observed.saidAgainThoughTold),
    saidUntold: mean(observed.saidAgain - observed.saidAgainThoughTold),
    repeats: mean(observed.repeats),
    newFailures: mean(observed.failures - observed.repeats),
    briefTokens: mean(briefTokens),
    noteTokens: mean(estimated.tokensTold - briefTokens),
  };
}

export function trendsView(store: Store): TrendsView {
  const [sessions, warnings, spend] = [listActivity(store), listWarnings(store), spendByDay()];
  const size = Math.max(1, Math.ceil(sessions.length / MOST.columns));
  return {
    ...figuresOf(sessions, warnings, spend),
    periods: Array.from({ length: Math.ceil(sessions.length / size) }, (_, index) =>
      periodOf(sessions.slice(index * size, (index + 1) * size)),
    ),
    mostRepeated: repetitionOf(store, sessions).most,
    spend: spend.slice(-MOST.columns),
    warnings: warnings.slice(0, MOST.warnings),
  };
}
