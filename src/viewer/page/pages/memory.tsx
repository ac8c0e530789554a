import type { JSX } from "preact";
import { BASES, KINDS } from "../../../memory/record.ts";
import type { ListedRecord, MemoryView } from "../../views/memory.ts";
import { day } from "../format.ts";
import { Badge } from "../parts/badges.tsx";
import { Field, isFiltered, Select, ShowMore } from "../parts/filters.tsx";
import { Await, Empty, Header, NoMatch, Row } from "../parts/layout.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";

const STATES = ["current", "suggested", "stale", "contradicted", "superseded", "archived"];
const SELECTIONS = ["pinned", "shared", "local", "team", "library"];

export function whereKept({
  origin,
  shared,
  scope,
}: Pick<ListedRecord, "origin" | "shared"> & { scope?: string }): string {
  if (origin !== "here") return origin === "team" ? "from the team" : `from ${origin.replace(":", " ")}`;
  if (scope === "global") return "in all your repositories";
  return shared ? "shared" : "only in this clone";
}

export function RecordRow({ record }: { record: ListedRecord }): JSX.Element {
  const { id, kind, text, basis, state, pinned, paths, created } = record;
  const meta = (
    <>
      <Badge>{kind}</Badge>
      {pinned && <Badge>pinned</Badge>}
      {state !== "current" && <Badge>{state}</Badge>}
      <span>{basis}</span>
      <span>{whereKept(record)}</span>
      {paths[0] && <code>{paths[0]}</code>}
    </>
  );
  return (
    <Row to={href("memory", id)} meta={meta} end={created && <time>{day(created)}</time>}>
      <Prose text={text} />
    </Row>
  );
}

function Records({ view: { records, more }, query }: ListProps & { view: MemoryView }): JSX.Element {
  if (records.length === 0 && isFiltered(query)) return <NoMatch />;
  if (records.length === 0) {
    return (
      <Empty title="Nothing is remembered yet">
        Records appear as agents learn things that last. To add one now: `carryover remember "Prices are in cents"`
      </Empty>
    );
  }
  return (
    <>
      <ul class="list card">
        {records.map((record) => (
          <RecordRow key={record.id} record={record} />
        ))}
      </ul>
      {more && <ShowMore query={query} />}
    </>
  );
}

export function MemoryPage({ query }: ListProps): JSX.Element {
  const loaded = useView<MemoryView>(pathOf("memory", undefined, query));
  return (
    <>
      <Header title="Memory">What is kept, how it is known, and whether it still holds.</Header>
      <div class="filters">
        <Field query={query} name="q" label="Search memory" />
        <Select query={query} name="kind" label="Kind" options={KINDS} />
        <Select query={query} name="basis" label="Basis" options={BASES} />
        <Select query={query} name="state" label="State" options={STATES} />
        <Select query={query} name="only" label="Place" options={SELECTIONS} />
      </div>
      <Await loaded={loaded}>{(view) => <Records view={view} query={query} />}</Await>
    </>
  );
}
