import type { JSX } from "preact";
import type { Fix } from "../../../evidence/episodes/fix.ts";
import type { FailureEvent } from "../../../failures/failure.ts";
import { howOften } from "../../../report/labels.ts";
import type { FailureView } from "../../views/failures.ts";
import { capitalised, dayAndClock, grouped } from "../format.ts";
import { Badge } from "../parts/badges.tsx";
import { Await, Header, Row, Section } from "../parts/layout.tsx";
import { CommandLine, Diff, Output, Prose } from "../parts/text.tsx";
import { type Span, Timeline } from "../parts/timeline.tsx";
import { href, type ItemProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";
import { FailureBadges } from "./failures.tsx";
import { Goal } from "./sessions.tsx";

const COLOURS = { failed: "var(--bad)", resolved: "var(--good)", retired: "var(--faint)" };

function stepLink({ session, step }: Pick<FailureEvent, "session" | "step">): string {
  return href("sessions", session, { step });
}

function manner(fix: Fix): string {
  if (fix.kind === "edit") return `Edited ${fix.paths.join(", ")}`;
  if (fix.kind === "setup") return "A set-up step";
  const folder = fix.folder === "." ? "the root" : fix.folder;
  return ["Another command", folder && `in ${folder}`, fix.escalated && "outside the sandbox"]
    .filter(Boolean)
    .join(" ");
}

function FixStep({ fix, worked }: { fix: Fix; worked: boolean }): JSX.Element {
  const commands = fix.kind === "command" ? [fix.command] : fix.kind === "setup" ? fix.steps : [];
  return (
    <li data-outcome={worked ? "passed" : "failed"}>
      <div class="meta">
        <strong>{worked ? "Fixed" : "Tried, in vain"}</strong>
        <span>{manner(fix)}</span>
      </div>
      <div class="content">
        {commands.map((command) => (
          <CommandLine key={command} text={command} />
        ))}
        {fix.kind === "edit" && fix.diff && <Diff text={fix.diff} />}
      </div>
    </li>
  );
}

function Story({ view: { first, attempts, remedy, status } }: { view: FailureView }): JSX.Element {
  return (
    <ol class="steps">
      {first && (
        <li data-outcome="failed">
          <div class="meta">
            <strong>First seen</strong>
            <a href={stepLink(first)}>{dayAndClock(first.at)}</a>
          </div>
          <div class="content">
            <CommandLine text={first.command} />
            {first.output.trim() && <Output text={first.output} />}
          </div>
        </li>
      )}
      {attempts.map((attempt, index) => (
        <FixStep key={index} fix={attempt} worked={false} />
      ))}
      {remedy && <FixStep fix={remedy} worked />}
      {(status === "open" || !remedy) && (
        <li>
          <div class="meta">
            <strong>{status === "open" ? "Open" : "Passed"}</strong>
            <span>{status === "open" ? "It has not passed since it last failed" : "What ended it was not seen"}</span>
          </div>
        </li>
      )}
    </ol>
  );
}

function spanOf(event: FailureEvent): Span {
  const { at, what } = event;
  return { from: at, colour: COLOURS[what], title: `${what}, ${dayAndClock(at)}`, to: stepLink(event) };
}

function Recurrences({ view: { history, goals } }: { view: FailureView }): JSX.Element {
  const lanes = grouped(history, ({ what }) => what);
  return (
    <Section title="Over time">
      {history.length > 2 && (
        <Timeline lanes={lanes.map(([what, events]) => [capitalised(what), events.map(spanOf)])} />
      )}
      <ul class="list card">
        {grouped(history, ({ session }) => session)
          .reverse()
          .map(([session, events]) => {
            const [first, last] = [events[0], events.at(-1)] as [FailureEvent, FailureEvent];
            const times = events.filter(({ what }) => what === "failed").length;
            return (
              <Row
                key={session}
                to={stepLink(first)}
                end={<Badge>{last.what}</Badge>}
                meta={`${dayAndClock(first.at)}${times > 1 ? `, failed ${times} times` : ""}`}
              >
                <Goal text={goals[session]} />
              </Row>
            );
          })}
      </ul>
    </Section>
  );
}

function Failure({ view }: { view: FailureView }): JSX.Element {
  const { subject, error, occurrences, sessions, folder, platform, record, reworded } = view;
  const toRecord = record && (
    <a class="button" href={href("memory", record)}>
      Open its record
    </a>
  );
  return (
    <>
      <Header title={subject} parent="failures" code actions={toRecord}>
        <FailureBadges failure={view} />
        <span>Seen {howOften(occurrences, sessions)}</span>
        {platform && <span>{platform}</span>}
        {folder !== "." && <code>{folder}</code>}
      </Header>
      <p class="callout mono" data-tone="bad">
        {error}
      </p>
      {reworded && (
        <p class="callout" data-tone="accent">
          <Prose text={`Its record now says: ${reworded}`} />
        </p>
      )}
      <Story view={view} />
      <Recurrences view={view} />
    </>
  );
}

export function FailurePage({ id }: ItemProps): JSX.Element {
  return <Await loaded={useView<FailureView>(pathOf("failures", id))}>{(view) => <Failure view={view} />}</Await>;
}
