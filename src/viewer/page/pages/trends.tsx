import type { JSX } from "preact";
import {
  ESTIMATE_METHOD,
  ESTIMATED_LABELS,
  labelled,
  OBSERVED_LABELS,
  REPEAT_METHOD,
  sequelText,
} from "../../../report/labels.ts";
import type { Period, TrendsView } from "../../views/trends.ts";
import { dayAndClock } from "../format.ts";
import { Badge, series } from "../parts/badges.tsx";
import { Await, Empty, Header, Row, Section } from "../parts/layout.tsx";
import { type Column, Plot } from "../parts/plot.tsx";
import { Prose } from "../parts/text.tsx";
import { href } from "../route.ts";
import { useView } from "../server.ts";

const SERIES = {
  said: [
    { name: "The agent had been told", colour: "var(--bad)" },
    { name: "It had not", colour: "var(--warn)" },
  ],
  failures: [
    { name: "Seen in an earlier session", colour: "var(--bad)" },
    { name: "New", colour: "var(--faint)" },
  ],
  tokens: [
    { name: "Briefs", colour: series(1) },
    { name: "Notes along the way", colour: series(2) },
  ],
  spend: [{ name: "Tokens", colour: series(4) }],
};

function toneOf({ ignored, sequel }: TrendsView["warnings"][number]): "good" | "warn" | "bad" | undefined {
  if (ignored) return sequel === "passed" ? "warn" : "bad";
  return sequel === "followed" ? "good" : undefined;
}

function columnsOf(periods: Period[], ...keys: Exclude<keyof Period, "from" | "session" | "imported">[]): Column[] {
  const hasLive = periods.some(({ imported }) => !imported);
  return periods.map((period) => ({
    label: dayAndClock(period.from),
    shaded: hasLive && period.imported,
    values: keys.map((key) => period[key]),
    to: period.session && href("sessions", period.session),
  }));
}

function Tiles({ figures }: { figures: [label: string, figure: string][] }): JSX.Element {
  return (
    <dl class="tiles">
      {figures.map(([label, figure]) => (
        <div key={label} class="card">
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Warnings({ warnings }: Pick<TrendsView, "warnings">): JSX.Element {
  return (
    <Section title="Latest warnings">
      <ul class="list card">
        {warnings.map((warning) => (
          <Row
            key={`${warning.session} ${warning.step}`}
            to={href("sessions", warning.session, { step: warning.step })}
            meta={`${warning.denied ? "Stopped" : "Advised against"}, ${dayAndClock(warning.at)}`}
            end={<Badge tone={toneOf(warning)}>{sequelText(warning)}</Badge>}
          >
            <span class="mono clipped">{warning.command}</span>
          </Row>
        ))}
      </ul>
    </Section>
  );
}

function MostRepeated({ mostRepeated }: Pick<TrendsView, "mostRepeated">): JSX.Element {
  return (
    <Section title="What you said most often">
      <ul class="list card">
        {mostRepeated.map(({ id, text, times }) => (
          <Row key={id} to={href("memory", id)} end={<Badge>{`${times} times`}</Badge>}>
            <span class="clipped">
              <Prose text={text} />
            </span>
          </Row>
        ))}
      </ul>
    </Section>
  );
}

function Trends({ view }: { view: TrendsView }): JSX.Element {
  const { periods, mostRepeated, spend, warnings, observed, estimated } = view;
  if (periods.length === 0) {
    return <Empty title="Nothing to plot yet">Trends need sessions. `carryover import` adds the past ones.</Empty>;
  }
  const live = periods.filter(({ imported, briefTokens, noteTokens }) => !imported || briefTokens + noteTokens > 0);
  const size = periods[0]?.sessions ?? 1;
  const each = size > 1 ? `Each column is the mean of up to ${size} sessions.` : "Each column is one session.";
  return (
    <>
      <Section title="How often you repeated yourself" note={`${REPEAT_METHOD} ${each}`}>
        {observed.saidAgain > 0 ? (
          <Plot
            shading="Imported from transcripts"
            series={SERIES.said}
            columns={columnsOf(periods, "saidThoughTold", "saidUntold")}
          />
        ) : (
          <Empty title="You have not repeated anything that was kept">
            The Review page lists what you keep asking for that is not kept yet.
          </Empty>
        )}
      </Section>
      {mostRepeated.length > 0 && <MostRepeated mostRepeated={mostRepeated} />}
      <Section title="Repeated failures per session" note={`Observed. ${each}`}>
        <Plot
          shading="Imported from transcripts"
          series={SERIES.failures}
          columns={columnsOf(periods, "repeats", "newFailures")}
        />
      </Section>
      <Section title="Tokens that Carryover added per session" note={`Estimated, for live sessions. ${each}`}>
        {estimated.tokensTold > 0 ? (
          <Plot series={SERIES.tokens} columns={columnsOf(live, "briefTokens", "noteTokens")} />
        ) : (
          <Empty title="No agent has been told anything yet">
            Imported sessions cost nothing. Live ones appear here.
          </Empty>
        )}
      </Section>
      {spend.length > 0 && (
        <Section
          title="Model tokens spent on learning"
          note="Partly estimated. Each column is a day with a call, in any of your repositories."
        >
          <Plot series={SERIES.spend} columns={spend.map((one) => ({ label: one.day, values: [one.tokens] }))} />
        </Section>
      )}
      <Section title="Observed">
        <Tiles figures={labelled(OBSERVED_LABELS, observed)} />
      </Section>
      <Section title="Estimated" note={ESTIMATE_METHOD}>
        <Tiles figures={labelled(ESTIMATED_LABELS, estimated)} />
      </Section>
      {warnings.length > 0 && <Warnings warnings={warnings} />}
    </>
  );
}

export function TrendsPage(): JSX.Element {
  return (
    <>
      <Header title="Trends">
        Whether you repeat yourself, whether agents repeat their mistakes, and what memory costs.
      </Header>
      <Await loaded={useView<TrendsView>("trends")}>{(view) => <Trends view={view} />}</Await>
    </>
  );
}
