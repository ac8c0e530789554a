import { createScanner, type Node } from "jsonc-parser";
import { lineEnding } from "./edit.ts";

// jsonc-parser's own `modify` reformats the neighbouring entry and moves its comment. These touch nothing else.

/** Where the comma after a node stands, if there is one. Comments may come between. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function splice(text: string, start: number, end: number, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

/** Adds a last item to an array, or with `key` a last property to an object, laid out as the file is. */
export function appendTo(text: string, container: Node, value: unknown, key?: string): string {
  const eol = lineEnding(text);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const close = container.offset + container.length - 1;
  const end = text.slice(0, close).trimEnd().length;
  const last = container.children?.at(-1);
  const isOneLine = last !== undefined && !text.slice(container.offset, close).includes("\n");
  const outer = indentAt(text, container.offset);

  const entry =
    (key === undefined ? "" : `${JSON.stringify(key)}: `) + JSON.stringify(value, null, isOneLine ? "" : unit);
  const laidOut = isOneLine ? ` ${entry}` : `\n${entry}`.replaceAll("\n", eol + outer + unit);
  const closing = isOneLine || text.slice(end, close).includes("\n") ? "" : eol + outer;
  if (!last) return splice(text, end, end, laidOut + closing);
  if (commaAfter(text, last) !== undefined) return splice(text, end, end, `${laidOut},${closing}`);
  const lastEnd = last.offset + last.length;
  return splice(splice(text, end, end, laidOut + closing), lastEnd, lastEnd, ",");
}

/** Removes an item or a property, with its comma and the space before it. */
export function removeNode(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const ownComma = commaAfter(text, node);
  const shorter = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);

  const end = node.offset + node.length;
  const start = text.slice(0, node.offset).trimEnd().length;
  // The line break before it may be all that ends a comment.
  const keepsBreak = text.slice(start, node.offset).includes("\n") && !/^[ \t]*\r?\n/.test(shorter.slice(end));
  const removed = splice(shorter, keepsBreak ? node.offset : start, end);
  const earlierComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  return earlierComma === undefined ? removed : splice(removed, earlierComma, earlierComma + 1);
}
