import type { Store } from "../../memory/store.ts";
import { oneLine } from "../../project/text.ts";
import { type Activity, listActivity } from "../../report/activity.ts";
import { findSession } from "../../work/sessions.ts";

export interface SessionsQuery {
  q?: string;
  host?: string;
  branch?: string;
  limit: number;
}

export interface SessionsView {
  /** The latest that match, newest first: enough for the timeline, and for a list of `limit` rows. */
  sessions: Activity[];
  matching: number;
  hosts: string[];
  branches: string[];
}

const MOST_ON_TIMELINE = 300;
const GOAL_LENGTH = 160;

function withShortGoal(session: Activity): Activity {
  return { ...session, goal: session.goal && oneLine(session.goal, GOAL_LENGTH) };
}

export function goalOf(store: Store, key: string): string | undefined {
  const goal = findSession(store, key)?.progress.goal;
  return goal && oneLine(goal, GOAL_LENGTH);
}

export function sessionsView(store: Store, { q = "", host, branch, limit }: SessionsQuery): SessionsView {
  const all = listActivity(store).reverse();
  const words = q.toLowerCase().split(/\s+/);
  const matching = all.filter((one) => {
    const text = `${one.goal ?? ""} ${one.branch ?? ""} ${one.session}`.toLowerCase();
    return (
      (!host || one.host === host) && (!branch || one.branch === branch) && words.every((word) => text.includes(word))
    );
  });
  return {
    sessions: matching.slice(0, Math.max(limit, MOST_ON_TIMELINE)).map(withShortGoal),
    matching: matching.length,
    hosts: [...new Set(all.map((one) => one.host))].sort(),
    branches: [...new Set(all.flatMap((one) => one.branch ?? []))],
  };
}
