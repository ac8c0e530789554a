import { fchmodSync, fstatSync } from "node:fs";
import type { Command } from "commander";
import { exportSession, exportSessions } from "../../lifecycle/export.ts";
import { withStore } from "../../lifecycle/open.ts";
import { CarryoverError } from "../../project/errors.ts";
import { shortPath } from "../../project/paths.ts";
import { count } from "../../project/text.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";

export function define(command: Command): void {
  reporting(
    command,
    "Write sessions as redacted ATIF trajectories",
    "export > trajectory.json",
    "export --out trajectories",
  )
    .argument("[session...]", "sessions as `log` names them (default: the last; with --out, all)")
    .option("--out <dir>", "write one file for each session to this folder")
    .action(async (sessions: string[], flags: JsonFlag & { out?: string }) => {
      const { out } = flags;
      if (out) {
        const files = await withStore(undefined, (store) => exportSessions(store, { sessions, out }));
        print(
          flags,
          { files },
          () => `Wrote ${count(files.length, "trajectory", "trajectories")} to ${shortPath(out)}.`,
        );
        return;
      }
      if (sessions.length > 1)
        throw new CarryoverError("USAGE", "An ATIF file holds one session. Add --out DIR to export several.");
      // The shell makes the file of `export > FILE` readable by everyone.
      const output = fstatSync(1);
      if (output.isFile() && output.uid === process.getuid?.()) fchmodSync(1, 0o600);
      print({ json: true }, await withStore(undefined, (store) => exportSession(store, sessions[0])), String);
    });
}
