import type { ImportedFile, ImportReport } from "../lifecycle/import.ts";
import { shortPath } from "../project/paths.ts";
import { count, listSome, oneLine } from "../project/text.ts";
import { table } from "./output.ts";

const MOST_LEARNED = 5;

function formatRows(files: ImportedFile[]): string {
  const rows = [...new Set(files.map(({ format }) => format))].map((format) => {
    const own = files.filter((file) => file.format === format);
    const sum = (key: "commands" | "errored" | "prompts"): number => own.reduce((total, file) => total + file[key], 0);
    return [
      `  ${format}`,
      count(own.length, "file"),
      count(sum("prompts"), "prompt"),
      count(sum("commands"), "command"),
      `${sum("errored")} errored`,
    ];
  });
  return table(rows);
}

function learnedLines({ learned }: ImportReport): string[] {
  if (learned.length === 0) return [];
  const rest = learned.length - MOST_LEARNED;
  return [
    "",
    "Learned:",
    ...learned.slice(0, MOST_LEARNED).map(({ id, text }) => `  ${id}  ${oneLine(text, 200)}`),
    ...(rest > 0 ? [`  ${rest} more: carryover recall`] : []),
  ];
}

/** What an import read and what it learned, for people. */
export function describeImport(report: ImportReport, { dryRun = false } = {}): string {
  const { files, migrated, sessions, events } = report;
  if (files.length + migrated.length === 0) return "Found no past sessions to import.";
  const [imported, copied] = dryRun ? ["Would import", "Would copy"] : ["Imported", "Copied"];
  const headline =
    events > 0 ? `${imported} ${count(events, "new event")} of ${count(sessions, "session")} from:` : "Nothing new in:";
  return [
    ...(files.length > 0 ? [headline, formatRows(files)] : []),
    ...files.flatMap(({ path, lostLines }) =>
      lostLines ? `Left out ${count(lostLines, "damaged line")} of ${shortPath(path)}.` : [],
    ),
    ...files.flatMap(({ path, unknownTools }) =>
      unknownTools
        ? `Did not understand the calls of ${oneLine(listSome(unknownTools, 5))} in ${shortPath(path)}.`
        : [],
    ),
    ...migrated.map(
      ({ path, notes, added }) => `${copied} ${added} of the ${count(notes, "note")} in ${shortPath(path)}, as claims.`,
    ),
    ...learnedLines(report),
  ].join("\n");
}

/** Names on standard error what could not be read. Files that fail alike share one reason. */
export function warnOfSkipped({ skipped }: ImportReport): void {
  for (const reason of new Set(skipped.map((file) => file.reason))) {
    const paths = skipped.filter((file) => file.reason === reason).map(({ path }) => oneLine(path, 400));
    console.error(`carryover: skipped ${paths.join(", ")}: ${reason}`);
  }
}
