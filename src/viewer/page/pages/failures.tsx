import type { JSX } from "preact";
import { howOften } from "../../../report/labels.ts";
import type { FailuresView, ListedFailure } from "../../views/failures.ts";
import { capitalised, day, plural } from "../format.ts";
import { Badge } from "../parts/badges.tsx";
import { Field, isFiltered, ShowMore, Tabs } from "../parts/filters.tsx";
import { Await, Empty, Header, NoMatch, Row } from "../parts/layout.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";

export function FailureBadges({ failure: { status, trap, flaky, setAside } }: { failure: ListedFailure }): JSX.Element {
  return (
    <>
      <Badge>{status}</Badge>
      {setAside && <Badge>set aside</Badge>}
      {trap && !setAside && <Badge tone={trap === "proven" ? "warn" : undefined}>{`${trap} trap`}</Badge>}
      {flaky && <Badge>flaky</Badge>}
    </>
  );
}

export function FailureRow({ failure }: { failure: ListedFailure }): JSX.Element {
  const { id, subject, error, fix, occurrences, sessions, lastAt } = failure;
  const meta = (
    <>
      <FailureBadges failure={failure} />
      {fix && <Prose text={capitalised(fix)} />}
    </>
  );
  const end = (
    <>
      <span>{howOften(occurrences, sessions)}</span>
      <time>{day(lastAt)}</time>
    </>
  );
  return (
    <Row to={href("failures", id)} meta={meta} end={end}>
      <strong class="mono clipped">{subject}</strong>
      <span class="clipped">{error}</span>
    </Row>
  );
}

function Failures({ view: { failures, matching }, query }: ListProps & { view: FailuresView }): JSX.Element {
  if (matching === 0 && isFiltered(query)) return <NoMatch />;
  if (matching === 0) {
    return (
      <Empty title="No failures seen">
        When an agent's command fails, it is followed here until something fixes it. `carryover import` finds those of
        past sessions.
      </Empty>
    );
  }
  return (
    <>
      <p class="note">{plural(matching, "failure")}</p>
      <ul class="list card">
        {failures.map((failure) => (
          <FailureRow key={failure.id} failure={failure} />
        ))}
      </ul>
      {failures.length < matching && <ShowMore query={query} />}
    </>
  );
}

export function FailuresPage({ query }: ListProps): JSX.Element {
  const loaded = useView<FailuresView>(pathOf("failures", undefined, query));
  return (
    <>
      <Header title="Failures">
        What went wrong, how often, and what ended it. A trap will catch the next agent too.
      </Header>
      <div class="filters">
        <Field query={query} name="q" label="Search commands, errors and fixes" />
        <Tabs query={query} name="only" label="All" options={["repeated", "open", "resolved"]} />
      </div>
      <Await loaded={loaded}>{(view) => <Failures view={view} query={query} />}</Await>
    </>
  );
}
