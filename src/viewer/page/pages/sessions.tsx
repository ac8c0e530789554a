import type { JSX } from "preact";
import { hostTitle } from "../../../hosts/names.ts";
import type { Activity } from "../../../report/activity.ts";
import type { SessionsView } from "../../views/sessions.ts";
import { clock, day, figure, grouped, plural, times } from "../format.ts";
import { Badge, colourOfHost, Host } from "../parts/badges.tsx";
import { Field, isFiltered, rowsWanted, Select, ShowMore } from "../parts/filters.tsx";
import { Await, Empty, Header, NoMatch, Row, Section } from "../parts/layout.tsx";
import { SearchResults } from "../parts/search-results.tsx";
import { Prose } from "../parts/text.tsx";
import { type Span, Timeline } from "../parts/timeline.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";

const MOST_LANES = 8;

export const NO_GOAL = "No stated goal";

export function Goal({ text }: { text?: string | null }): JSX.Element {
  return <span class={text ? "clipped" : "note"}>{text ? <Prose text={text} /> : NO_GOAL}</span>;
}

function spanOf({ session, host, goal, startedAt, lastAt }: Activity): Span {
  const title = `${hostTitle(host)}: ${goal ?? NO_GOAL}`;
  return { from: startedAt, until: lastAt, colour: colourOfHost(host), title, to: href("sessions", session) };
}

function SessionTimeline({ view: { sessions, matching } }: { view: SessionsView }): JSX.Element {
  const branches = grouped(sessions, ({ branch }) => branch ?? "no branch");
  const others = branches.splice(MOST_LANES).flatMap(([, rest]) => rest);
  if (others.length > 0) branches.push(["other branches", others]);
  return (
    <Timeline lanes={branches.map(([name, own]) => [name, own.map(spanOf)])}>
      {[...new Set(sessions.map(({ host }) => host))].map((host) => (
        <Host key={host} host={host} />
      ))}
      <span>
        {sessions.length < matching && `The latest ${figure(sessions.length)} of `}
        {plural(matching, "session")}
      </span>
    </Timeline>
  );
}

function SessionRow({ session }: { session: Activity }): JSX.Element {
  const { host, branch, goal, startedAt, commands, edited, failures, repeats, notes } = session;
  const meta = (
    <>
      <Host host={host} />
      <time>{clock(startedAt)}</time>
      {branch && <code>{branch}</code>}
      {commands > 0 && <span>{plural(commands, "command")}</span>}
      {edited > 0 && <span>{plural(edited, "file")} edited</span>}
      {notes > 0 && <span>told {times(notes)}</span>}
      {session.imported && <span>imported</span>}
    </>
  );
  const end = failures > 0 && (
    <>
      <Badge tone="bad">{plural(failures, "failure")}</Badge>
      {repeats > 0 && <span>{figure(repeats)} seen before</span>}
    </>
  );
  return (
    <Row to={href("sessions", session.session)} meta={meta} end={end}>
      <Goal text={goal} />
    </Row>
  );
}

function Sessions({ view, query }: ListProps & { view: SessionsView }): JSX.Element | null {
  if (view.matching === 0 && isFiltered(query)) return query.q?.trim() ? null : <NoMatch />;
  if (view.matching === 0) {
    return (
      <Empty title="No sessions yet">
        After `carryover init`, each agent's session appears here as it runs. `carryover import` adds the past ones.
      </Empty>
    );
  }
  const listed = view.sessions.slice(0, rowsWanted(query));
  return (
    <>
      <SessionTimeline view={view} />
      {grouped(listed, ({ startedAt }) => day(startedAt)).map(([title, sessions]) => (
        <Section key={title} title={title}>
          <ul class="list card">
            {sessions.map((session) => (
              <SessionRow key={session.session} session={session} />
            ))}
          </ul>
        </Section>
      ))}
      {listed.length < view.matching && <ShowMore query={query} />}
    </>
  );
}

export function SessionsPage({ query }: ListProps): JSX.Element {
  const loaded = useView<SessionsView>(pathOf("sessions", undefined, query));
  const { hosts = [], branches = [] } = loaded.view ?? {};
  return (
    <>
      <Header title="Sessions">What every agent did here, on every branch.</Header>
      <div class="filters">
        <Field query={query} name="q" label="Search sessions, commands, output and failures" />
        <Select query={query} name="host" label="Agent" options={hosts} titleOf={hostTitle} />
        <Select query={query} name="branch" label="Branch" options={branches} titleOf={String} />
      </div>
      <Await loaded={loaded}>{(view) => <Sessions view={view} query={query} />}</Await>
      {query.q?.trim() && <SearchResults query={query} isAlone={loaded.view?.matching === 0} />}
    </>
  );
}
