import { CarryoverError } from "./errors.ts";

export const DAY_MS = 86_400_000;

const MONTH = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;

/** Puts a numeric date into ISO order, unless its day and month could be swapped. */
function yearFirst(text: string): string | undefined {
  const match = /^(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})(?!\d)(.*)/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)()$/.exec(text);
  if (!match) return MONTH.test(text) && /\d{4}/.test(text) ? text.replace(/(?<=\d)(?:st|nd|rd|th)\b/, "") : undefined;
  const [, first = "", second = "", third = "", time = ""] = match;
  const iso = (year: string, month: string, day: string): string | undefined => {
    const exists = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day);
    return exists && year.length === 4 ? `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}${time}` : undefined;
  };
  if (first.length === 4) return iso(first, second, third);
  if (Number(first) > 12 || Number(first) === Number(second)) return iso(third, second, first);
  return Number(second) > 12 ? iso(third, first, second) : undefined;
}

/** A date as a person wrote it, in ISO 8601. With no zone it is UTC, so that every teammate reads the same instant. */
export function parseDate(text: string): string {
  const ordered = yearFirst(text.trim()) ?? "";
  const hasZone = /(?:Z|UTC|GMT|:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d)$/i.test(ordered);
  const time = ordered ? Date.parse(hasZone ? ordered : `${ordered.replace(/(?<=\d)T/, " ")} UTC`) : Number.NaN;
  if (Number.isNaN(time)) {
    throw new CarryoverError("USAGE", `"${text}" is not a date, or could be more than one. Write it as YYYY-MM-DD.`);
  }
  return new Date(time).toISOString();
}

/** The day of an ISO timestamp. */
export function dayOf(timestamp: string): string {
  return timestamp.slice(0, 10);
}
