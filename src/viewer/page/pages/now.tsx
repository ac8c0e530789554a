import type { JSX } from "preact";
import type { Section as BriefSection } from "../../../context/kinds.ts";
import type { ExplainedLine, NowView } from "../../views/now.ts";
import { capitalised, figure, grouped, percent, plural } from "../format.ts";
import { Swatch, series } from "../parts/badges.tsx";
import { Field, Tabs } from "../parts/filters.tsx";
import { Await, BrokenFiles, Empty, Header, Row, Section } from "../parts/layout.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";

const COLOURS: Record<BriefSection, string> = {
  work: series(1),
  next: series(5),
  verified: "var(--good)",
  unproven: "var(--warn)",
  avoid: "var(--bad)",
  knowledge: series(2),
  skills: series(4),
  contract: series(3),
  map: series(6),
  warnings: series(0),
};

function BudgetBar({ view: { kept, tokens, budget } }: { view: NowView }): JSX.Element {
  const sections = grouped(kept, ({ section }) => section).map(([name, lines]) => ({
    name,
    colour: COLOURS[name as BriefSection],
    cost: lines.reduce((sum, line) => sum + line.tokens, 0),
  }));
  const frame = Math.max(0, tokens - sections.reduce((sum, { cost }) => sum + cost, 0));
  const parts = [...sections, { name: "frame", colour: "var(--faint)", cost: frame }].filter(({ cost }) => cost > 0);
  return (
    <figure class="budget card">
      <figcaption>
        <strong>{figure(tokens)}</strong> of {figure(budget)} tokens <span class="note">estimated</span>
      </figcaption>
      <div class="bar" aria-hidden="true">
        {parts.map(({ name, colour, cost }) => (
          <i key={name} style={{ width: percent(cost, budget), background: colour }} />
        ))}
      </div>
      <div class="meta">
        {parts.map(({ name, colour, cost }) => (
          <Swatch key={name} colour={colour}>{`${capitalised(name)} ${cost}`}</Swatch>
        ))}
      </div>
    </figure>
  );
}

function Lines({ lines }: { lines: ExplainedLine[] }): JSX.Element {
  return (
    <ul class="list card">
      {lines.map(({ text, section, why, tokens, priority, link }) => (
        <Row
          key={text}
          to={link && href(link.page, link.id)}
          meta={<Swatch colour={COLOURS[section]}>{why}</Swatch>}
          end={[plural(tokens, "token"), `priority ${priority}`].map((fact) => <span key={fact}>{fact}</span>)}
        >
          <Prose text={text} />
        </Row>
      ))}
    </ul>
  );
}

function LeftOut({ view: { dropped, withheld, unlisted } }: { view: NowView }): JSX.Element | null {
  if (dropped.length + withheld.length + unlisted === 0) return null;
  const note =
    `${plural(unlisted, "more record")} did not compete: only the pinned, newest, most used and relevant ones do. ` +
    "A prompt, a path or `carryover recall` still brings them up.";
  return (
    <Section title="Left out" note={unlisted > 0 ? note : undefined}>
      {dropped.length > 0 && <Lines lines={dropped} />}
      {withheld.length > 0 && (
        <ul class="list card">
          {withheld.map(({ id, text, why }) => (
            <Row key={id} to={href("memory", id)} meta={why}>
              <Prose text={text} />
            </Row>
          ))}
        </ul>
      )}
    </Section>
  );
}

function Brief({ view, query }: ListProps & { view: NowView }): JSX.Element {
  if (view.text) {
    return query.as ? <pre class="card brief">{view.text}</pre> : <Lines lines={view.kept} />;
  }
  if (view.dropped.length > 0) return <Empty title="No line fits">Raise the budget.</Empty>;
  return (
    <Empty title="The next agent is told nothing yet">
      Connect your agents with `carryover init`, or learn from their past sessions with `carryover import`.
    </Empty>
  );
}

export function NowPage({ query }: ListProps): JSX.Element {
  const loaded = useView<NowView>(pathOf("now", undefined, { task: query.task, budget: query.budget }));
  return (
    <>
      <Header title="Now">What the next agent is told before its first step, and why.</Header>
      <div class="filters">
        <Field query={query} name="task" label="Try a task, to see the brief that it would get" />
        <Field query={query} name="budget" label="Budget" type="number" />
        <Tabs query={query} name="as" label="Explained" options={["text"]} titleOf={() => "Exact text"} />
      </div>
      <Await loaded={loaded}>
        {(view) => (
          <>
            <BrokenFiles broken={view.broken} />
            {view.text && <BudgetBar view={view} />}
            <Brief view={view} query={query} />
            <LeftOut view={view} />
          </>
        )}
      </Await>
    </>
  );
}
