import type { JSX } from "preact";
import type { Review } from "../../../review/review.ts";
import type { Suggestion } from "../../../review/suggestion.ts";
import { useActions } from "../parts/editing.tsx";
import { rowsWanted, ShowMore } from "../parts/filters.tsx";
import { Await, Empty, Header } from "../parts/layout.tsx";
import { Quotes, RuleProof } from "../parts/statement.tsx";
import { Prose } from "../parts/text.tsx";
import { href, type ListProps } from "../route.ts";
import { useView } from "../server.ts";

const TITLES = { edit: "Reword", global: "For all my projects" };

function SuggestionCard({ suggestion }: { suggestion: Suggestion }): JSX.Element {
  const { id, text, why, effect, quotes, proof, stopped, choices } = suggestion;
  // A rule is written on its record's page.
  const actions = choices.flatMap((choice) => (choice === "enforce" ? [] : choice === "reword" ? "edit" : choice));
  const { buttons, editor } = useActions({ page: "review", id, text, actions, titles: TITLES });
  return (
    <li class="suggestion card" tabIndex={-1} data-row>
      {editor ?? (
        <h2>
          <Prose text={text} />
        </h2>
      )}
      <p class="note">
        <Prose text={why} />
      </p>
      {quotes.length > 0 && <Quotes quotes={quotes} />}
      {proof && <RuleProof lines={proof} examples={stopped} />}
      <p class="note">
        <Prose text={`If kept: ${effect} `} />
        {choices.includes("enforce") && <a href={href("memory", id)}>Write a rule</a>}
      </p>
      {buttons}
    </li>
  );
}

export function ReviewPage({ query }: ListProps): JSX.Element {
  const shown = rowsWanted(query);
  return (
    <>
      <Header title="Review">What you may want to say once and for all. Nothing here has to be decided.</Header>
      <Await loaded={useView<Review>("review")}>
        {({ suggestions }) =>
          suggestions.length === 0 ? (
            <Empty title="Nothing to review">
              What you keep asking for, what may have been meant to last, and your teammates' rules appear here.
              `carryover import` reads earlier sessions.
            </Empty>
          ) : (
            <>
              <ul class="suggestions">
                {suggestions.slice(0, shown).map((suggestion) => (
                  <SuggestionCard key={suggestion.id} suggestion={suggestion} />
                ))}
              </ul>
              {suggestions.length > shown && <ShowMore query={query} />}
            </>
          )
        }
      </Await>
    </>
  );
}
