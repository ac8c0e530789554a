import type { Event } from "../journal/event.ts";
import { hashOf } from "../project/text.ts";
import { gistOf } from "./event-keys.ts";
import type { Entry } from "./reading.ts";

/** Sums up what a transcript tells, so that a longer version of it can be recognised. */
export interface Story {
  steps: number;
  key: number;
}

export function newStory(): Story {
  return { steps: 0, key: 0 };
}

/** Adds an event, unless it may read differently once the session has gone on. */
export function extend(story: Story, event: Event): void {
  const isAnswered = event.kind === "command" && (event.status !== "unknown" || event.output !== "");
  if (!isAnswered && event.kind !== "prompt" && event.kind !== "edit") return;
  story.steps++;
  story.key = hashOf(`${story.key} ${gistOf(event)} ${isAnswered && event.status + event.output}`);
}

export function beginsWith(entries: Iterable<Entry>, earlier: Story): boolean {
  const story = newStory();
  for (const { event } of entries) {
    extend(story, event);
    if (story.steps === earlier.steps) break;
  }
  return story.key === earlier.key;
}
