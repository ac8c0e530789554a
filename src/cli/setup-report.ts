import { shortPath } from "../project/paths.ts";
import type { FileReport, Problem } from "../setup/changes.ts";
import { table } from "./output.ts";

export function describeFiles(files: readonly FileReport[], note: (file: FileReport) => string = () => ""): string {
  return table(files.map((report) => [`  ${report.action}`, shortPath(report.file), note(report)]));
}

/** The other files were dealt with, but the command has failed. */
export function reportProblems(problems: readonly Problem[]): void {
  for (const { message } of problems) console.error(`carryover: one file was left untouched. ${message}`);
  if (problems.length > 0) process.exitCode = 1;
}
