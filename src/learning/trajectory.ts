import type { Event, Session, Step } from "../journal/event.ts";
import { isTakenBack } from "../journal/rewind.ts";
import { fingerprint } from "../project/text.ts";
import { plainWords } from "../text/terms.ts";

/** A session to learn from, whether it was journalled here or read from a transcript. */
export interface Trajectory {
  key: string;
  session: Session;
  steps: Step[];
  /** The path that it was read from; absent for a journal. */
  transcript?: string;
}

export type EventOf<Kind extends Event["kind"]> = Extract<Event, { kind: Kind }> & { step: number };

const numbered = new WeakMap<Event, Event & { step: number }>();

/** The events of some kinds, each with its step number. The same objects each time, as a command's reading is cached. */
export function eventsOf<Kind extends Event["kind"]>({ steps }: Trajectory, ...kinds: Kind[]): EventOf<Kind>[] {
  return steps.flatMap(({ number, event }) => {
    if (!kinds.includes(event.kind as Kind)) return [];
    if (!numbered.has(event)) numbered.set(event, { ...event, step: number });
    return numbered.get(event) as EventOf<Kind>;
  });
}

/** What a verifier said of the whole session; undefined where there was none. */
export function verdictOf(trajectory: Trajectory): "passed" | "failed" | undefined {
  const last = eventsOf(trajectory, "reward").at(-1);
  return last && (last.reward >= 1 ? "passed" : "failed");
}

/** Equal for attempts at one task. Only a run that has a verdict has one. */
export function taskOf(trajectory: Trajectory): string | undefined {
  const request = userWordsOf(trajectory)[0]?.text;
  return verdictOf(trajectory) && (trajectory.session.task ?? (request && fingerprint(plainWords(request))));
}

/** The user's own words. A subagent's prompt is written by an agent. */
export function userWordsOf(trajectory: Trajectory): EventOf<"prompt" | "feedback">[] {
  const rewinds = eventsOf(trajectory, "rewind");
  return eventsOf(trajectory, "prompt", "feedback").filter(
    (event) => (event.kind === "feedback" || !event.agent) && !rewinds.some((rewind) => isTakenBack(event, rewind)),
  );
}
