import { type Outcome, readRun } from "../../evidence/outcome.ts";
import type { FailureEvent } from "../../failures/failure.ts";
import { isForgotten } from "../../failures/tables.ts";
import type { Event, Step } from "../../journal/event.ts";
import { describeSession, eventText, type LoggedSession } from "../../lifecycle/log.ts";
import type { Store } from "../../memory/store.ts";
import { readSteps, resolveSession } from "../../work/session-lookup.ts";
import { type Link, linkTo } from "./links.ts";

export interface ReplayQuery {
  /** The page that holds this step is given. */
  step?: number;
  only?: "failures" | "edits" | "told";
}

/** What a step meant for a known failure. */
interface Mark extends Pick<FailureEvent, "step" | "what"> {
  failure: string;
}

export interface ReplayedStep {
  number: number;
  event: Event;
  /** The event as `log` prints it. */
  text: string;
  outcome?: Outcome;
  /** It failed although the host reported success. */
  hidden?: boolean;
  marks: Mark[];
  /** What the told text came from. */
  links: Link[];
}

export interface ReplayView extends LoggedSession {
  model?: string;
  steps: ReplayedStep[];
  /** A step on the page before this one, and on the page after it. */
  earlier?: number;
  later?: number;
}

const STEPS_PER_PAGE = 200;

/** A command whose result came later is shown once, with that result. */
function withoutUnsettled(steps: Step[]): Step[] {
  const callOf = ({ event }: Step): string | undefined => (event.kind === "command" ? event.callId : undefined);
  const last = new Map(steps.map((step) => [callOf(step), step]));
  const isUnsettled = ({ event }: Step): boolean => event.kind === "command" && event.status === "unknown";
  return steps.filter((step) => !isUnsettled(step) || !callOf(step) || last.get(callOf(step)) === step);
}

export function replayView(store: Store, name: string, { step = 1, only }: ReplayQuery): ReplayView {
  const state = resolveSession(store, name);
  const marks = store.db
    .all<Mark>("select failure, step, what from failure_history where session = ?", state.key)
    .filter(({ failure }) => !isForgotten(store, failure));
  const marked = new Set(marks.map((mark) => mark.step));
  const isWanted = ({ number, event }: Step): boolean => {
    if (eventText(event) === undefined) return false;
    if (only === "failures") return marked.has(number);
    if (only === "edits") return event.kind === "edit" || event.kind === "tree";
    return only !== "told" || event.kind === "told";
  };
  const steps = withoutUnsettled(readSteps(store, state.key)).filter(isWanted);
  const position = Math.max(
    0,
    steps.findLastIndex(({ number }) => number <= step),
  );
  const start = position - (position % STEPS_PER_PAGE);

  const replayed = ({ number, event }: Step): ReplayedStep => {
    const { outcome, hidden } = event.kind === "command" ? readRun(event, state.session.root) : ({} as ReplayedStep);
    const links = event.kind === "told" ? event.ids.flatMap((id) => linkTo(store, id) ?? []) : [];
    const own = marks.filter((mark) => mark.step === number);
    return { number, event, text: eventText(event) ?? "", outcome, hidden, marks: own, links };
  };
  return {
    ...describeSession(state),
    model: state.session.model,
    steps: steps.slice(start, start + STEPS_PER_PAGE).map(replayed),
    earlier: steps[start - 1]?.number,
    later: steps[start + STEPS_PER_PAGE]?.number,
  };
}
