import { type Spend, spendByDay } from "../learning/models/usage.ts";
import type { Activity, Moment, Warning } from "./activity.ts";

/** Counted in the journals and in the ledger of model calls. */
export interface Observed {
  /** The user's turns that said again what an earlier session had kept, and those for which the agent had been told it. */
  saidAgain: number;
  saidAgainThoughTold: number;
  sessions: number;
  commands: number;
  /** Each failure counts once for each session that met it. */
  failures: number;
  repeats: number;
  warnings: number;
  /** Warnings after which the working command passed, or the rule was kept. */
  followed: number;
  /** Warnings after which the agent went ahead as it had planned. It may have come round later. */
  ignored: number;
  /** Warnings about a command that was run all the same, and passed. */
  passedAnyway: number;
  /** Briefs and notes given to agents. */
  notes: number;
  /** By this user, in all repositories. */
  modelCalls: number;
}

export interface Estimated {
  /** Added to agents' contexts. No host's own tokenizer counted them. */
  tokensTold: number;
  tokensByMoment: Partial<Record<Moment, number>>;
  /** As providers reported them, or estimated where one did not. */
  modelTokens: number;
  /** Stopped commands that the agent replaced with the working one. It assumes that they would have failed. */
  failuresAvoided: number;
}

export interface Figures {
  observed: Observed;
  estimated: Estimated;
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function figuresOf(sessions: Activity[], warnings: Warning[], spend: Spend[] = spendByDay()): Figures {
  const total = (key: keyof Observed & keyof Activity): number => sum(sessions.map((one) => one[key]));
  const followed = warnings.filter(({ sequel }) => sequel === "followed");
  const tokensByMoment: Record<string, number> = {};
  for (const [moment, tokens] of sessions.flatMap((session) => Object.entries(session.tokens))) {
    tokensByMoment[moment] = (tokensByMoment[moment] ?? 0) + tokens;
  }
  return {
    observed: {
      saidAgain: total("saidAgain"),
      saidAgainThoughTold: total("saidAgainThoughTold"),
      sessions: sessions.length,
      commands: total("commands"),
      failures: total("failures"),
      repeats: total("repeats"),
      warnings: warnings.length,
      followed: followed.length,
      ignored: warnings.filter(({ ignored }) => ignored).length,
      passedAnyway: warnings.filter(({ sequel }) => sequel === "passed").length,
      notes: total("notes"),
      modelCalls: sum(spend.map(({ calls }) => calls)),
    },
    estimated: {
      tokensTold: sum(Object.values(tokensByMoment)),
      tokensByMoment,
      modelTokens: sum(spend.map(({ tokens }) => tokens)),
      failuresAvoided: followed.filter(({ denied, hit, byRule }) => denied && !hit && !byRule).length,
    },
  };
}
