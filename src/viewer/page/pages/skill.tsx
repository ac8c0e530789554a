import type { JSX } from "preact";
import type { SkillBasis, Trust } from "../../../learning/skills/skill.ts";
import type { SkillView } from "../../views/skills.ts";
import { capitalised, dayAndClock } from "../format.ts";
import { Badge, TrustMeter } from "../parts/badges.tsx";
import { useActions } from "../parts/editing.tsx";
import { Await, Facts, Header, Section } from "../parts/layout.tsx";
import { Diff, Prose } from "../parts/text.tsx";
import { href, type ItemProps, pathOf } from "../route.ts";
import { useView } from "../server.ts";
import { whereKept } from "./memory.tsx";

const MEANING_OF_TRUST: Record<Trust, string> = {
  untested: "No test has run on this text. Try `carryover skills test`",
  "well-formed": "It is a valid skill. Nothing shows yet that it helps",
  findable: "It comes up when it should. Nothing shows yet that it helps",
  reproduced: "Its failure and its remedy were both reproduced",
  proven: "Agents did better with it than without it",
};

const MEANING_OF_BASIS: Record<SkillBasis, string> = {
  "observed-fix": "The fix was seen to work",
  "user-said": "A person said it",
  hypothesis: "A hypothesis: no run has shown it",
};

function Evidence({ view }: { view: SkillView }): JSX.Element {
  const { trust, basis, author, authorship, failing, remedy, symptoms, evidence, file } = view;
  const sessions = evidence.map(({ session, known, goal }) => (
    <div key={session}>{known ? <a href={href("sessions", session)}>{goal ?? session}</a> : session}</div>
  ));
  const facts = {
    Trust: <Prose text={MEANING_OF_TRUST[trust]} />,
    Basis: basis && MEANING_OF_BASIS[basis],
    Author: author ? `${author} (${authorship})` : authorship,
    Failed: failing && <code>{failing}</code>,
    Worked: remedy && <code>{remedy}</code>,
    Symptoms: symptoms.length > 0 && <pre>{symptoms.join("\n")}</pre>,
    Sessions: sessions.length > 0 && sessions,
    File: <code>{file}</code>,
  };
  return <Facts facts={facts} />;
}

function History({ history }: Pick<SkillView, "history">): JSX.Element {
  return (
    <Section title="History">
      <ol class="steps">
        {history.map(({ id, at, action, reason, diff }) => (
          <li key={id}>
            <div class="meta">
              <strong>{capitalised(action)}</strong>
              <time>{dayAndClock(at)}</time>
              <span>{reason}</span>
            </div>
            {diff && <Diff text={diff} />}
          </li>
        ))}
      </ol>
    </Section>
  );
}

function SkillDetails({ view }: { view: SkillView }): JSX.Element {
  const { name, description, body, source, status, reason, trust, revision, history, actions } = view;
  const titles = {
    undo: "Take back last change",
    ...(revision && { approve: "Accept change", retire: "Refuse change" }),
  };
  const { buttons, editor } = useActions({ page: "skills", id: name, text: source, actions, titles });
  return (
    <>
      <Header title={name} parent="skills" code actions={buttons}>
        <Badge>{status}</Badge>
        <TrustMeter trust={trust} />
        <span>{whereKept(view)}</span>
      </Header>
      {reason && <p class="callout">{status === "pending" ? `Waits for your approval. ${reason}` : reason}</p>}
      {revision && (
        <div class="callout">
          <p>A change waits for your approval. {revision.reason}</p>
          <Diff text={revision.diff ?? ""} />
        </div>
      )}
      {editor ?? (
        <div class="card statement">
          <Prose text={description} />
          <hr />
          <Prose text={body} />
        </div>
      )}
      <Section title="Evidence">
        <Evidence view={view} />
      </Section>
      {history.length > 0 && <History history={history} />}
    </>
  );
}

export function SkillPage({ id }: ItemProps): JSX.Element {
  return <Await loaded={useView<SkillView>(pathOf("skills", id))}>{(view) => <SkillDetails view={view} />}</Await>;
}
