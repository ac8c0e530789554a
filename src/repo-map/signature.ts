import { redact } from "../journal/redact.ts";
import { oneLine } from "../project/text.ts";

const MOST_LINES = 12;
const MOST_CHARACTERS = 110;

/** A string, in which nothing is syntax, or a comment to the end of the line. A lone `'` is a Rust lifetime. */
const STRING_OR_COMMENT = /"[^"]*"|(?<![&<\w])'[^']*'|(\s(?:\/\/|#\s).*)/g;

function openBrackets(text: string): number {
  const code = text.replace(STRING_OR_COMMENT, "");
  return code.split("(").length - code.split(")").length;
}

/** The head of the definition on a line: its parameters, even where they wrap, and neither its body nor its value. */
export function signatureAt(lines: readonly string[], line: number): string {
  let head = "";
  let open = 0;
  for (const next of lines.slice(line - 1, line - 1 + MOST_LINES)) {
    const start = next.trimEnd().slice(0, 1_000);
    head += ` ${start.replace(STRING_OR_COMMENT, (found, comment) => (comment ? "" : found))}`;
    open += openBrackets(start);
    if (open <= 0) break;
  }
  const compact = oneLine(redact(head), 1_000)
    .replace(/\( /g, "(")
    .replace(/,? \)/g, ")")
    .replace(
      /^([^(]*?)(?: = (?!async|function|class|[(<])|(?<=\w)=(?=["'`\w[{])(?!async|function|class)(?![^<]*>)).*/,
      "$1",
    )
    .replace(/(?<=\)[^()]{0,80}?) ?(?:=> .*|\{(?: .*)?)$| ?[{:;]$/, "");
  return oneLine(compact, MOST_CHARACTERS);
}
