import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Basis } from "../../../memory/record.ts";
import type { RecordView } from "../../views/memory.ts";
import { capitalised, day, dayAndClock, times } from "../format.ts";
import { Badge } from "../parts/badges.tsx";
import { useActions } from "../parts/editing.tsx";
import { Await, Facts, Header, Row, Section } from "../parts/layout.tsx";
import { Quotes, RuleProof } from "../parts/statement.tsx";
import { MOMENT_TITLES, TermsForm } from "../parts/terms.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ItemProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";
import { RecordRow, whereKept } from "./memory.tsx";

const MEANING_OF_BASIS: Record<Basis, string> = {
  observed: "Observed: Carryover saw it run",
  user: "A person said it",
  claimed: "Claimed: an agent said it, and no run has shown it",
  inferred: "Inferred: a rule or a model derived it",
};

function Evidence({ view }: { view: RecordView }): JSX.Element {
  const { basis, source, failure, occurrences = 1, paths, applies, uses, lastUsed, created, file } = view;
  const session = source?.session && (
    <a href={href("sessions", source.session, { step: source.step })}>
      {source.agent}'s session{source.step && `, step ${source.step}`}
    </a>
  );
  const facts = {
    Basis: MEANING_OF_BASIS[basis],
    Source: session ?? (source && `A session of ${source.agent} that this clone does not have`),
    Failure: failure && <a href={href("failures", failure)}>Seen {times(occurrences)} here</a>,
    About: paths.length > 0 && <code>{paths.join(", ")}</code>,
    "Applies to": applies && Object.values(applies).join(", "),
    Use: lastUsed
      ? `Matched an agent's work ${times(uses)}, last on ${day(lastUsed)}`
      : "Has not matched an agent's work yet",
    Written: created && dayAndClock(created),
    File: file ? <code>{file}</code> : "None: it comes from this clone's journals",
  };
  return <Facts facts={facts} />;
}

function History({ view: { versions, commits } }: { view: RecordView }): JSX.Element | null {
  if (versions.length === 1 && commits.length === 0) return null;
  return (
    <Section title="History">
      <ul class="list card">
        {versions.length > 1 && versions.map((version) => <RecordRow key={version.id} record={version} />)}
        {commits.map(({ hash, at, author, subject }) => (
          <Row key={hash} meta={`Commit ${hash} by ${author}`} end={<time>{day(at)}</time>}>
            {subject}
          </Row>
        ))}
      </ul>
    </Section>
  );
}

function Terms({ view: { id, when, enforce, rule, problem, actions } }: { view: RecordView }): JSX.Element | null {
  const [isEditing, setEditing] = useState(false);
  const canChange = actions.includes("terms");
  if (!canChange && !when && !rule) return null;
  const facts = {
    Told: when?.map((moment) => MOMENT_TITLES[moment]).join(" · ") ?? "In the brief, and on its subject",
    Stops: rule ? (
      <RuleProof lines={rule.summary} examples={rule.proof?.examples} />
    ) : (
      (problem ?? "Nothing: it only advises")
    ),
  };
  return (
    <Section title="When it is told, and what it stops">
      {isEditing ? <TermsForm {...{ id, when, enforce }} onClose={() => setEditing(false)} /> : <Facts facts={facts} />}
      {canChange && !isEditing && (
        <div class="actions">
          <button type="button" onClick={() => setEditing(true)}>
            Change
          </button>
        </div>
      )}
    </Section>
  );
}

function RecordDetails({ view }: { view: RecordView }): JSX.Element {
  const { id, kind, text, state, reason, pinned, notes, quotes } = view;
  const actions = view.actions.filter((action) => action !== "terms");
  const { buttons, editor } = useActions({ page: "memory", id, text, actions, titles: { confirm: "Still true" } });
  return (
    <>
      <Header title={capitalised(kind)} parent="memory" actions={buttons}>
        <Badge>{state}</Badge>
        {pinned && <Badge>pinned</Badge>}
        <span>{whereKept(view)}</span>
        <code>{id}</code>
      </Header>
      {reason && (
        <p class="callout">
          {capitalised(state)}: {reason}
        </p>
      )}
      {editor ?? (
        <div class="card statement">
          <Prose text={text} />
        </div>
      )}
      {Object.keys(notes).length > 0 && (
        <Section title="The work">
          <Facts facts={notes} />
        </Section>
      )}
      {quotes && (
        <Section title="Your words" note="They stay in this clone.">
          <div class="card">
            <Quotes quotes={quotes} />
          </div>
        </Section>
      )}
      <Terms view={view} />
      <Section title="Evidence">
        <Evidence view={view} />
      </Section>
      <History view={view} />
    </>
  );
}

export function RecordPage({ id }: ItemProps): JSX.Element {
  return <Await loaded={useView<RecordView>(pathOf("memory", id))}>{(view) => <RecordDetails view={view} />}</Await>;
}
