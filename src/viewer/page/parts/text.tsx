import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { plural } from "../format.ts";

// Stored text only ever becomes text nodes. Nothing here, or anywhere in the page, parses it as HTML or Markdown.

const SHOWN = { lines: 12, characters: 1_200 };

/** Sets what stands between backticks as code. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/(?<!`)`([^`\n]+)`(?!`)/);
  return <span class="prose">{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</span>;
}

/** Marks where the searched words occur. */
export function Marked({ text, search = "" }: { text: string; search?: string }): JSX.Element {
  const words = search.match(/\S+/g)?.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const parts = words ? text.split(new RegExp(`(${words.join("|")})`, "i")) : [text];
  return <>{parts.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part))}</>;
}

interface FoldedProps {
  text: string;
  children(shown: string): JSX.Element;
}

/** Shows the start of a long text until the reader asks for the rest. */
export function Folded({ text, children }: FoldedProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const lines = text.split("\n");
  const start = lines.slice(0, SHOWN.lines).join("\n").slice(0, SHOWN.characters);
  return (
    <div>
      <div>{children(open ? text : start)}</div>
      {start !== text && (
        <button type="button" class="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : `Show all${lines.length > SHOWN.lines ? ` ${plural(lines.length, "line")}` : ""}`}
        </button>
      )}
    </div>
  );
}

export function CommandLine({ text }: { text: string }): JSX.Element {
  return <Folded text={text}>{(shown) => <pre class="command">{shown}</pre>}</Folded>;
}

export function Output({ text }: { text: string }): JSX.Element {
  return <Folded text={text.replace(/^\n+/, "").trimEnd()}>{(shown) => <pre>{shown}</pre>}</Folded>;
}

export function Diff({ text }: { text: string }): JSX.Element {
  const lines = (shown: string): JSX.Element[] =>
    shown.split("\n").map((line, index) => (
      <span key={index} data-sign={line[0]}>
        {`${line}\n`}
      </span>
    ));
  const changes = text.replace(/^--- .*\n\+\+\+ .*\n/, "").trimEnd();
  return <Folded text={changes}>{(shown) => <pre class="diff">{lines(shown)}</pre>}</Folded>;
}
