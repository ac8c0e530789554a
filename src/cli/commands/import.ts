import type { Command } from "commander";
import { type ImportReport, importHistory } from "../../lifecycle/import.ts";
import { withStore } from "../../lifecycle/open.ts";
import { CarryoverError } from "../../project/errors.ts";
import { count } from "../../project/text.ts";
import { tuneForOnePass } from "../engine.ts";
import { describeImport, warnOfSkipped } from "../import-report.ts";
import { withProgress } from "../interaction.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";

function sharingHint({ learned }: ImportReport): string {
  const shareable = learned.filter((record) => record.shareable).length;
  if (shareable === 0) return "";
  return `\n\nAll of it stays in this clone. To give the team the ${count(shareable, "project record")}: carryover share [ID]`;
}

export function define(command: Command): void {
  reporting(
    command,
    "Learn from past sessions, or from another tool's memory",
    "import",
    "import ~/runs/jobs/nightly",
    "import .aictx --dry-run",
  )
    .argument("[path...]", "transcripts, folders of them, or a memory folder (default: this repository's own)")
    .option("--dry-run", "read and count, and change nothing")
    .action(async (paths: string[], flags: JsonFlag & { dryRun?: boolean }) => {
      const { dryRun } = flags;
      tuneForOnePass();
      const report = await withStore(undefined, (store) =>
        withProgress("Importing", (onProgress) => importHistory(store, { paths, dryRun, onProgress })),
      );
      warnOfSkipped(report);
      const readNothing = paths.length > 0 && report.files.length + report.migrated.length === 0;
      print(flags, report, () => (readNothing ? "" : describeImport(report, { dryRun }) + sharingHint(report)));
      if (readNothing) {
        throw new CarryoverError(
          "NOT_FOUND",
          "Nothing was imported. Give a transcript, a folder of them, or a memory folder.",
        );
      }
    });
}
