import type { JSX } from "preact";
import type { FoundStep, SearchView } from "../../views/search.ts";
import { dayAndClock, figure } from "../format.ts";
import { FailureRow } from "../pages/failures.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";
import { Badge } from "./badges.tsx";
import { ShowMore } from "./filters.tsx";
import { Await, NoMatch, Row, Section } from "./layout.tsx";
import { Marked } from "./text.tsx";

function StepRow({ found, search }: { found: FoundStep; search?: string }): JSX.Element {
  const { session, step, at, kind, text, excerpt, goal } = found;
  const meta = (
    <>
      <time>{dayAndClock(at)}</time>
      {goal && <span class="clipped">{goal}</span>}
    </>
  );
  const style = kind === "command" || kind === "edit" ? "mono clipped" : "clipped";
  return (
    <Row
      to={href("sessions", session, { step })}
      meta={meta}
      end={<Badge>{kind === "turn-end" ? "reply" : kind}</Badge>}
    >
      <strong class={style}>
        <Marked text={text} search={search} />
      </strong>
      {excerpt && (
        <span class={style}>
          <Marked text={excerpt} search={search} />
        </span>
      )}
    </Row>
  );
}

/** The failures and steps that hold the searched words. `isAlone` says that no session's goal does. */
export function SearchResults({ query, isAlone }: ListProps & { isAlone: boolean }): JSX.Element {
  const results = ({ failures: { failures, matching }, steps, hasMoreSteps }: SearchView): JSX.Element => (
    <>
      {isAlone && matching + steps.length === 0 && <NoMatch />}
      {matching > 0 && (
        <Section title="Failures">
          <ul class="list card">
            {failures.map((failure) => (
              <FailureRow key={failure.id} failure={failure} />
            ))}
            {matching > failures.length && (
              <Row to={href("failures", undefined, { q: query.q })}>All {figure(matching)} failures</Row>
            )}
          </ul>
        </Section>
      )}
      {steps.length > 0 && (
        <Section title="Steps">
          <ul class="list card">
            {steps.map((found) => (
              <StepRow key={`${found.session} ${found.step}`} found={found} search={query.q} />
            ))}
          </ul>
          {hasMoreSteps && <ShowMore query={query} />}
        </Section>
      )}
    </>
  );
  return <Await loaded={useView<SearchView>(pathOf("search", undefined, query))}>{results}</Await>;
}
