import { asArray, asObject, asString } from "../../project/json.ts";

/** The text of a message's content, which is a string or a list of parts. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  let joined: string | undefined;
  for (const part of asArray(content)) {
    const text = asString(part) ?? asString(asObject(part).text);
    if (text !== undefined) joined = joined === undefined ? text : `${joined}\n${text}`;
  }
  return joined ?? "";
}

/** What stands between the first `<name>` and its closing tag. */
export function tagged(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${name}>`, start);
  return end < 0 ? undefined : text.slice(start + name.length + 2, end);
}

/** Matches a pattern that ends in `$` against the end of a text alone, however long the text is. */
export function splitTrailer(text: string, pattern: RegExp): { body: string; match?: RegExpExecArray } {
  const from = Math.max(0, text.length - 600);
  const match = pattern.exec(text.slice(from));
  return match ? { body: text.slice(0, from + match.index), match } : { body: text };
}
