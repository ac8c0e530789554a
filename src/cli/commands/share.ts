import type { Command } from "commander";
import { share } from "../../memory/curate.ts";
import { shortPath } from "../../project/paths.ts";
import { count } from "../../project/text.ts";
import { keepRemark } from "../../statements/remarks/keep.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";
import { withRecords } from "../store.ts";

export function define(command: Command): void {
  reporting(command, "Write local records to the working tree, ready to commit", "share", "share 3f9a1c07be")
    .argument("[id...]", "records to share (default: all project knowledge that only this clone has)")
    .action(async (ids: string[], flags: JsonFlag) => {
      const shared = await withRecords((store) =>
        share(
          store,
          ids.map((id) => keepRemark(store, id)),
        ),
      );
      print(flags, { shared }, () => {
        if (shared.length === 0) return "Nothing to share: the working tree has all of the project's records.";
        const files = shared.map(({ file }) => `  ${shortPath(file)}`);
        return [`Shared ${count(shared.length, "record")}. Review and commit:`, ...files].join("\n");
      });
    });
}
