import type { Command } from "commander";
import { show } from "../../context/recall.ts";
import { withStore } from "../../lifecycle/open.ts";
import { doubtsAbout } from "../../lifecycle/readable.ts";
import { KINDS, MOMENTS, SCOPES } from "../../memory/record.ts";
import type { RememberOptions } from "../../memory/remember.ts";
import { shortPath } from "../../project/paths.ts";
import { rememberQuoted } from "../../statements/from-agent.ts";
import { collect, type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";

type Flags = JsonFlag & Omit<RememberOptions, "text" | "paths"> & { path?: string[] };

export function define(command: Command): void {
  reporting(
    command,
    "Keep a fact, decision, constraint or preference",
    'remember "Do not edit the generated client" --kind constraint --path src/client',
    'remember "Queue jobs in Postgres" --reason "one system to run" --rejected Redis',
    `remember "Lint before a commit" --enforce '{"passes": "make lint", "before": "commit"}'`,
  )
    .argument("<text...>", "what to keep")
    .option("--kind <kind>", `${KINDS.join(", ")} (default: fact, or decision when it has a reason)`)
    .option("--scope <scope>", `${SCOPES.join(", ")} (default: project, a file to commit)`)
    .option("--path <path>", "a file, folder or glob that it is about; repeatable", collect)
    .option("--supersedes <id>", "the record that it replaces, whose kind, scope and paths it takes by default")
    .option("--reason <text>", "why the decision was taken")
    .option("--rejected <text>", "an alternative that was ruled out; repeatable", collect)
    .option("--quote <words>", "the user's exact words; a whole clause of theirs makes it their word, not a claim")
    .option("--when <moment>", `when to tell it: ${MOMENTS.join(", ")}; repeatable`, collect)
    .option("--enforce <json>", "a rule that stops a command or an edit once, or asks for a check")
    .action(async (words: string[], flags: Flags) => {
      const options = { ...flags, text: words.join(" "), paths: flags.path };
      // Without a terminal, it is most likely an agent that speaks.
      const basis = hasTerminal() ? "user" : "claimed";
      await withStore(undefined, (store) => {
        const saved = rememberQuoted(store, options, basis, process.cwd());
        const { rule } = show(store, saved.id);
        print(flags, { ...saved, rule }, ({ id, file, note }) =>
          [`Remembered ${id} in ${shortPath(file)}`, ...(note ? [note] : []), ...(rule?.summary ?? [])].join("\n"),
        );
        for (const doubt of doubtsAbout(store, saved.id, "--supersedes")) console.error(`carryover: ${doubt}`);
      });
    });
}
