import { redact } from "../journal/redact.ts";
import { oneLine } from "../project/text.ts";

const MOST_LINES = 12;
const MOST_CHARACTERS = 110;

function openBrackets(text: string): number {
  return text.split("(").length - text.split(")").length;
}

/** The head of the definition on a line: its parameters, even where they wrap, and neither its body nor its value. */
export function signatureAt(lines: readonly string[], line: number): string {
  let head = "";
  for (const next of lines.slice(line - 1, line - 1 + MOST_LINES)) {
    head += ` ${next.slice(0, 1_000)}`;
    if (openBrackets(head) <= 0) break;
  }
  const compact = oneLine(redact(head), 1_000)
    .replace(/\( /g, "(")
    .replace(/,? \)/g, ")")
    .replace(/^([^(]*?) = (?!async|function|class|[(<]).*/, "$1")
    .replace(/(?<=\)[^()]{0,80}?) ?(?:=> .*|\{(?: .*)?)$| ?[{:;]$/, "");
  return oneLine(compact, MOST_CHARACTERS);
}
