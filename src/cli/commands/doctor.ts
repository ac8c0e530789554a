import type { Command } from "commander";
import { locateProject } from "../../project/project.ts";
import { type Diagnosis, doctor } from "../../setup/doctor/doctor.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";

function readable({ findings }: Diagnosis): string {
  return table(
    findings.flatMap(({ subject, status, message, remedy, fixed }) => [
      [fixed ? "fixed" : status, subject, message],
      ...(remedy && !fixed ? [["", "", `→ ${remedy}`]] : []),
    ]),
  );
}

export function define(command: Command): void {
  reporting(command, "Check that hooks are wired, trusted and firing, and that the store is sound", "doctor --fix")
    .option("--fix", "make the repairs that are safe")
    .action(async (flags: JsonFlag & { fix?: boolean }) => {
      const diagnosis = await doctor(locateProject(process.cwd()), flags);
      print(flags, diagnosis, readable);
      if (!diagnosis.ok) process.exitCode = 1;
    });
}
