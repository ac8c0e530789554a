import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ReplayView } from "../../views/replay.ts";
import { dayAndClock, duration, plural } from "../format.ts";
import { Host } from "../parts/badges.tsx";
import { Tabs } from "../parts/filters.tsx";
import { Await, Empty, Header } from "../parts/layout.tsx";
import { StepItem } from "../parts/step.tsx";
import { href, type ItemProps, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";
import { NO_GOAL } from "./sessions.tsx";

const SELECTIONS: Record<string, string> = { failures: "Failures and fixes", edits: "Edits", told: "What it was told" };

function Replay({ view, query }: ListProps & { view: ReplayView }): JSX.Element {
  const { session, host, branch, model, startedAt, lastAt, steps, earlier, later } = view;
  const lasted = Date.parse(lastAt) - Date.parse(startedAt);
  const chosen = steps.find(({ number }) => number === Number(query.step))?.number;
  const stepLink = (step: number): string => href("sessions", session, { ...query, step });
  useEffect(() => {
    const element = chosen === undefined ? null : document.querySelector<HTMLElement>("[aria-current=step]");
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: "center" });
  }, [chosen]);
  return (
    <>
      <Header title={view.goal ?? NO_GOAL} parent="sessions">
        <Host host={host} />
        {model && <span>{model}</span>}
        {branch && <code>{branch}</code>}
        <time>{dayAndClock(startedAt)}</time>
        {lasted >= 1_000 && <span>{duration(lasted)}</span>}
        {view.commands > 0 && <span>{plural(view.commands, "command")}</span>}
        {view.edited > 0 && <span>{plural(view.edited, "file")} edited</span>}
      </Header>
      <div class="filters">
        <Tabs
          query={query}
          name="only"
          label="All steps"
          options={Object.keys(SELECTIONS)}
          titleOf={(key) => `${SELECTIONS[key]}`}
        />
      </div>
      {steps.length === 0 && <Empty title="No such steps">Choose “All steps” to see what this session did.</Empty>}
      {earlier && <a href={stepLink(earlier)}>↑ Earlier steps</a>}
      <ol class="steps">
        {steps.map((step) => (
          <StepItem key={step.number} step={step} to={stepLink(step.number)} chosen={step.number === chosen} />
        ))}
      </ol>
      {later && <a href={stepLink(later)}>↓ Later steps</a>}
    </>
  );
}

export function ReplayPage({ id, query }: ItemProps): JSX.Element {
  const loaded = useView<ReplayView>(pathOf("sessions", id, query));
  return <Await loaded={loaded}>{(view) => <Replay view={view} query={query} />}</Await>;
}
