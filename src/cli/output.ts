import { asObject, asString } from "../project/json.ts";
import type { JsonFlag } from "./options.ts";

/** Prints a result as JSON or for people. Stored text cannot send control codes to the terminal. */
export function print<T>(flags: JsonFlag, result: T, readable: (result: T) => string): void {
  const text = flags.json ? JSON.stringify(result, null, 2) : readable(result).replace(/(?![\n\t])\p{Cc}/gu, "");
  if (text) console.log(text);
  const redacted = asString(asObject(result).redacted);
  if (redacted) console.error(`carryover: ${redacted}`);
}

/** Rows with their columns lined up. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, `${row[column]}`.length), 0),
  );
  const line = (row: readonly (string | number)[]): string =>
    row.map((cell, column) => `${cell}`.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}

/** Whether a person is there to answer. Without one, nothing prompts. */
export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}
