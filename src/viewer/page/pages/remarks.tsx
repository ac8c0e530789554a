import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import type { RemarksView } from "../../views/remarks.ts";
import { dayAndClock } from "../format.ts";
import { Field, isFiltered, ShowMore } from "../parts/filters.tsx";
import { Await, Empty, Header, NoMatch, Row } from "../parts/layout.tsx";
import { Folded, Prose } from "../parts/text.tsx";
import { href, type ListProps, pathOf } from "../route.ts";
import { ChangesContext, useView } from "../server.ts";

function Remarks({ view: { remarks, more }, query }: ListProps & { view: RemarksView }): JSX.Element {
  const { send } = useContext(ChangesContext);
  const button = (id: string, action: string, title: string): JSX.Element => (
    <button type="button" data-action={action} onClick={() => send(pathOf("remarks", id), { action })}>
      {title}
    </button>
  );
  if (remarks.length === 0 && isFiltered(query)) return <NoMatch />;
  if (remarks.length === 0) {
    return (
      <Empty title="No remarks yet">
        A convention or a decision that you mention to an agent appears here. `carryover import` finds earlier ones.
      </Empty>
    );
  }
  return (
    <>
      <ul class="list card">
        {remarks.map(({ id, session, at, basis, text, answers, record }) => (
          <Row
            key={id}
            meta={
              <>
                <span>{basis === "user" ? "You" : "The agent"}</span>
                <a href={href("sessions", session)}>{dayAndClock(at)}</a>
              </>
            }
            end={
              <div class="actions">
                {record ? <a href={href("memory", record)}>Kept</a> : button(id, "keep", "Keep")}
                {button(id, "forget", "Forget")}
              </div>
            }
          >
            {answers && (
              <div class="meta">
                <Prose text={`In answer to: ${answers.replace(/\s+/g, " ")}`} />
              </div>
            )}
            <Folded text={text}>{(shown) => <Prose text={shown} />}</Folded>
          </Row>
        ))}
      </ul>
      {more && <ShowMore query={query} />}
    </>
  );
}

/** A remark has no more to show than its row, so its own address is the list narrowed to it. */
export function RemarksPage({ id, query: given }: ListProps & { id?: string }): JSX.Element {
  const query = id ? { q: id, ...given } : given;
  const loaded = useView<RemarksView>(pathOf("remarks", undefined, query));
  return (
    <>
      <Header title="Remarks">
        What you typed, and the agent's closing words. Each may be quoted when a later request is about it, and is never
        committed. Keep one to make it a record.
      </Header>
      <div class="filters">
        <Field query={query} name="q" label="Search remarks" />
      </div>
      <Await loaded={loaded}>{(view) => <Remarks view={view} query={query} />}</Await>
    </>
  );
}
