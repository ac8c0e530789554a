// What a statement rests on: the user's words, and its rule's proof.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Quote } from "../../../memory/record.ts";
import type { Proof } from "../../../rules/proof.ts";
import { day } from "../format.ts";
import { href } from "../route.ts";
import { Prose } from "./text.tsx";

const QUOTES_AT_FIRST = 3;

export function Quotes({ quotes }: { quotes: Quote[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <ul class="dated">
        {quotes.slice(open ? 0 : -QUOTES_AT_FIRST).map(({ text, at, session, step }, index) => (
          <li key={index}>
            <a href={href("sessions", session, { step })}>{day(at)}</a>
            <q>
              <Prose text={text} />
            </q>
          </li>
        ))}
      </ul>
      {quotes.length > QUOTES_AT_FIRST && (
        <button type="button" class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : `Show all ${quotes.length}`}
        </button>
      )}
    </div>
  );
}

/** The sentences that `show` prints. The actions that it lists among them, each indented, become links. */
export function RuleProof({ lines, examples = [] }: { lines: string[]; examples?: Proof["examples"] }): JSX.Element {
  const indented = lines.filter((line) => line.startsWith(" "));
  return (
    <ul class="dated">
      {lines.map((line) => {
        const example = examples[indented.indexOf(line)];
        return example ? (
          <li key={line}>
            <a href={href("sessions", example.session, { step: example.step })}>{day(example.at)}</a>
            <code>{example.what}</code>
          </li>
        ) : (
          <li key={line}>
            <Prose text={line.trim()} />
          </li>
        );
      })}
    </ul>
  );
}
