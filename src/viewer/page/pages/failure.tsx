import { type ComponentChildren, Fragment, type JSX } from "preact";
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
const TITLES = { failed: "Failed", resolved: "Passed", retired: "Its cause went away" };
const OUTCOMES = { failed: "failed", resolved: "passed", retired: undefined };

interface HeadingProps {
  title: string;
  event: Pick<FailureEvent, "session" | "step" | "at">;
  children?: ComponentChildren;
}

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

function Heading({ title, event, children }: HeadingProps): JSX.Element {
  return (
    <div class="meta">
      <strong>{title}</strong>
      <a href={stepLink(event)}>{dayAndClock(event.at)}</a>
      {children && <span>{children}</span>}
    </div>
  );
}

/** What was done before a failure came again or ended. */
function ChangeStep({ event: { change, session, what } }: { event: FailureEvent }): JSX.Element | null {
  if (!change) return null;
  const { fix } = change;
  const commands = fix.kind === "command" ? [fix.command] : fix.kind === "setup" ? fix.steps : [];
  return (
    <li data-outcome={what === "failed" ? "failed" : "passed"}>
      <Heading title={what === "failed" ? "Tried, in vain" : "Fixed"} event={{ ...change, session }}>
        {manner(fix)}
      </Heading>
      <div class="content">
        {commands.map((command) => (
          <CommandLine key={command} text={command} />
        ))}
        {fix.kind === "edit" && fix.diff && <Diff text={fix.diff} />}
      </div>
    </li>
  );
}

function EventStep({ event, first }: { event: FailureEvent; first?: FailureView["first"] }): JSX.Element | null {
  const { what, change, step } = event;
  // A working form is the fix and the pass in one step.
  if (what === "resolved" && change?.step === step) return null;
  return (
    <li data-outcome={OUTCOMES[what]}>
      <Heading title={first ? "First seen" : TITLES[what]} event={event}>
        {what === "resolved" && !change && "No change is known to have ended it"}
      </Heading>
      {first && (
        <div class="content">
          <CommandLine text={first.command} />
          {first.output.trim() && <Output text={first.output} />}
        </div>
      )}
    </li>
  );
}

function Story({ view: { first, history, status } }: { view: FailureView }): JSX.Element {
  return (
    <ol class="steps">
      {history.map((event, index) => (
        <Fragment key={index}>
          <ChangeStep event={event} />
          <EventStep event={event} first={index === 0 ? first : undefined} />
        </Fragment>
      ))}
      {status === "open" && (
        <li>
          <div class="meta">
            <strong>Open</strong>
            <span>It has not passed since it last failed</span>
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
