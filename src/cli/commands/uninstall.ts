import type { Command } from "commander";
import { hostTitle } from "../../hosts/names.ts";
import { CarryoverError } from "../../project/errors.ts";
import { shortPath } from "../../project/paths.ts";
import { locateProject } from "../../project/project.ts";
import { type UnwireReport, unwire } from "../../setup/unwire.ts";
import { confirm } from "../interaction.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";
import { describeFiles, reportProblems } from "../setup-report.ts";

function readable({ files, stillWired, plugins, purged }: UnwireReport): string {
  return [
    files.length > 0 ? `Removed Carryover's wiring:\n${describeFiles(files)}` : "Found no wiring to remove.",
    stillWired.length > 0 &&
      `The repository's committed wiring stays (${stillWired.map(hostTitle).join(", ")}). Run this again to take that out too.`,
    plugins.length > 0 &&
      `Carryover's plugin is still on in ${plugins.map(hostTitle).join(" and ")}, and goes on recording here until you remove it there.`,
    purged.length > 0 ? `Deleted ${purged.map(shortPath).join(" and ")}.` : "Memory is kept. `--purge` deletes it.",
  ]
    .filter(Boolean)
    .join("\n");
}

export function define(command: Command): void {
  reporting(command, "Remove Carryover's wiring from this project, and keep its memory", "uninstall")
    .option("--purge", "also delete this project's records and journals")
    .action(async (flags: JsonFlag & { purge?: boolean }) => {
      const project = locateProject(process.cwd());
      if (flags.purge && hasTerminal() && !(await confirm(`Delete all that is remembered of ${project.root}?`))) {
        throw new CarryoverError("REFUSED", "Nothing was changed.");
      }
      const report = unwire(project, flags);
      print(flags, report, readable);
      reportProblems(report.problems);
    });
}
