import { type JsonObject, parseObject } from "../project/json.ts";

/** Python's encoder, which most harnesses use, writes `NaN` and `Infinity` bare, and JSON has neither. */
export function withoutBareNumbers(json: string): string {
  return json.replace(/(?:NaN|-?Infinity)(?=\s{0,80}[,}\]])(?<=[:,[]\s{0,80}-?\w{3,8})/g, "null");
}

function isEscaped(line: string, index: number): boolean {
  let backslashes = 0;
  while (line[index - backslashes - 1] === "\\") backslashes++;
  return backslashes % 2 === 1;
}

/** The brace that pairs with the one at `from`, looking forward (1) or back (-1); -1 when there is none. */
function pairedBrace(line: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let index = from; index >= 0 && index < line.length; index += step) {
    const character = line[index];
    if (character === '"' && !isEscaped(line, index)) inString = !inString;
    if (inString || (character !== "{" && character !== "}")) continue;
    depth += character === "{" ? 1 : -1;
    if (depth === 0) return index;
  }
  return -1;
}

/** The whole records that a line starts with, and how many of its characters they take up. */
export function leadingRecords(line: string): { records: JsonObject[]; length: number } {
  const whole = parseObject(line) ?? parseObject(withoutBareNumbers(line));
  if (whole) return { records: [whole], length: line.length };
  const records: JsonObject[] = [];
  for (let length = 0; ; ) {
    const start = line.indexOf("{", length);
    const follows = start >= 0 && !/[^\s\0]/.test(line.slice(length, start));
    const end = follows ? pairedBrace(line, start, 1) + 1 : 0;
    const record = end > 0 && parseObject(line.slice(start, end));
    if (!record) return { records, length };
    records.push(record);
    length = end;
  }
}

/**
 * Every whole record on a line. Two writers can glue records together, and one that was killed leaves a torn record
 * to which the next is appended, so what cannot be read from the front is read from the back.
 */
export function recordsOnLine(line: string): JsonObject[] {
  const { records, length } = leadingRecords(line);
  if (length === line.length) return records;
  const trailing: JsonObject[] = [];
  for (let rest = line.slice(length).trimEnd(); rest.endsWith("}"); ) {
    const start = pairedBrace(rest, rest.length - 1, -1);
    const record = start >= 0 && parseObject(rest.slice(start));
    if (!record) break;
    trailing.push(record);
    rest = rest.slice(0, start).trimEnd();
  }
  return records.concat(trailing.reverse());
}
