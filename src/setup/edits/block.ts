import { CarryoverError } from "../../project/errors.ts";
import { appendParagraph, type Edit, isWhitespace, lineEnding } from "./edit.ts";

export interface Markers {
  begin: string;
  end: string;
}

interface Span {
  start: number;
  end: number;
  lines: string[];
}

function findBlock(text: string, file: string, markers: Markers): Span | undefined {
  const lines = text.split(/(?<=\n)/);
  const positions = (marker: string): number[] => lines.flatMap((line, index) => (line.trim() === marker ? index : []));
  const [begins, ends] = [positions(markers.begin), positions(markers.end)];
  if (begins.length + ends.length === 0) return undefined;
  const [first = lines.length, last = -1] = [begins[0], ends[0]];
  if (begins.length + ends.length > 2 || last < first) {
    const message = `${file} must have "${markers.begin}" once, then "${markers.end}" once. Fix it, then retry.`;
    throw new CarryoverError("INVALID_FILE", message);
  }
  const offsetOf = (line: number): number => lines.slice(0, line).join("").length;
  return {
    start: offsetOf(first),
    end: offsetOf(last + 1),
    lines: lines.slice(first + 1, last).map((line) => line.trim()),
  };
}

/** Lines between two markers. `content` is given the lines that stand there now, and the rest of the file. */
export function markedBlock(
  file: string,
  markers: Markers,
  content: (present: string[], rest: string) => string[],
): Edit {
  function strip(text: string): string {
    const block = findBlock(text, file, markers);
    return block ? text.slice(0, block.start).replace(/(?<=\n)\r?\n$/, "") + text.slice(block.end) : text;
  }

  function add(text: string): string {
    const block = findBlock(text, file, markers);
    const lines = content(block?.lines ?? [], strip(text));
    if (lines.join("\n") === (block?.lines ?? []).join("\n")) return text;
    const marked = [markers.begin, ...lines, markers.end];
    if (!block) return appendParagraph(text, marked);
    return text.slice(0, block.start) + [...marked, ""].join(lineEnding(text)) + text.slice(block.end);
  }

  return { add, strip, isBlank: isWhitespace };
}
