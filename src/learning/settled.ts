import type { Event } from "../journal/event.ts";
import { eraserOf } from "../memory/erased.ts";
import { areWordsSettled } from "../memory/settled.ts";
import type { Store } from "../memory/store.ts";
import { sentencesIn } from "../text/phrases.ts";
import type { Trajectory } from "./trajectory.ts";

/** Sessions without the words that a person has since forgotten, archived or reworded, so that nothing relearns them. */
export function* withoutSettled(store: Store, trajectories: Iterable<Trajectory>): Generator<Trajectory> {
  const erase = eraserOf(store);
  const clean = (event: Event): Event => {
    if (event.kind !== "prompt" && event.kind !== "feedback") return event;
    const isSettled = (words: string): boolean => areWordsSettled(store, [words], event.at);
    const rest = sentencesIn(event.text).reduce(
      (text, one) => (isSettled(one) ? text.replace(one, "") : text),
      event.text,
    );
    return { ...event, text: isSettled(rest) ? "" : rest };
  };
  for (const trajectory of trajectories) {
    // A journal has had its forgotten words erased already.
    const steps = trajectory.steps.map(({ number, event }) => ({
      number,
      event: clean(trajectory.transcript ? erase(event) : event),
    }));
    yield { ...trajectory, steps };
  }
}
