import type { Command } from "commander";
import { type Published, type PublishOptions, publish } from "../../libraries/publish.ts";
import { addLibrary, type LibraryUpdate, planSync, removeLibrary, takeUpdate } from "../../libraries/subscriptions.ts";
import { withStore } from "../../lifecycle/open.ts";
import { acceptedLibraries } from "../../memory/libraries.ts";
import { locateProject } from "../../project/project.ts";
import { count, oneLine } from "../../project/text.ts";
import { confirm } from "../interaction.ts";
import { described, type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";

function describeUpdate({ name, commit, changes }: LibraryUpdate): string {
  const entries = changes.map(({ change, file, text, hazards }) => {
    const warning = hazards.length > 0 ? `\n      Check it: ${hazards.join("; ")}` : "";
    return `  ${change} ${file}${change === "removed" ? "" : `\n      ${oneLine(text, 600)}${warning}`}`;
  });
  const summary = changes.length > 0 ? `: ${count(changes.length, "change")}` : ".";
  return [`${name} at ${commit.slice(0, 10)}${summary}`, ...entries].join("\n");
}

function describePublished({ branch, folder, files, pushed }: Published): string {
  const next = pushed
    ? "Pushed. Open a pull request for that branch."
    : `Review it in ${folder}, then run this again with --push.`;
  return [`Committed to the branch ${branch}:`, ...files.map((file) => `  ${file}`), next].join("\n");
}

async function sync(name: string | undefined, flags: JsonFlag & { yes?: boolean }): Promise<void> {
  const project = locateProject(process.cwd());
  const plan = planSync(project, name);
  for (const failure of plan.failures)
    console.error(`carryover: ${failure.message} The last good copy of ${failure.name} stays in use.`);
  if (!flags.json) print(flags, plan.updates, (updates) => updates.map(describeUpdate).join("\n"));
  const taken =
    plan.updates.length > 0 && (flags.yes === true || (!flags.json && (await confirm("Take these changes?"))));
  if (taken) for (const update of plan.updates) takeUpdate(project, update);
  print(flags, { ...plan, taken }, () => {
    if (plan.updates.length > 0) return taken ? "Taken." : "Nothing was taken. Add --yes to take these changes.";
    if (acceptedLibraries(project).length === 0) return "No library is in use. Add one with: carryover library add URL";
    return plan.failures.length > 0 ? "" : "Nothing has changed.";
  });
  if (plan.failures.length > 0) process.exitCode = 1;
}

export function define(command: Command): void {
  described(
    command,
    "Use and contribute to a git repository of records and skills",
    "library add git@example.com:team/lessons.git",
  );

  reporting(
    command.command("add"),
    "Accept a library, pinned to a commit",
    "library add git@example.com:team/lessons.git",
  )
    .argument("<url>", "a git address or a folder")
    .action(async (url: string, flags: JsonFlag) => {
      const added = await withStore(undefined, (store) => addLibrary(store, url, process.cwd()));
      print(flags, added, () => `Using ${describeUpdate(added)}`);
    });

  reporting(command.command("sync"), "Show what changed in the libraries, then take it", "library sync --yes")
    .argument("[name]", "one library (default: all)")
    .option("--yes", "take the changes without asking")
    .action(sync);

  reporting(
    command.command("publish"),
    "Commit redacted entries to a branch of our clone",
    "library publish 3f9a1c07be --toolchain node",
  )
    .argument("<entries...>", "record ids and skill names")
    .option("--to <name>", "the library, when there is more than one")
    .option("--toolchain <name>", "only for projects that use it: node, python, go, rust, or a file's name")
    .option("--push", "push the branch")
    .action(async (entries: string[], flags: JsonFlag & Omit<PublishOptions, "entries">) => {
      print(flags, await withStore(undefined, (store) => publish(store, { ...flags, entries })), describePublished);
    });

  reporting(command.command("remove"), "Stop using a library in this project", "library remove lessons")
    .argument("<name>", "its name or address")
    .action((name: string, flags: JsonFlag) => {
      print(flags, removeLibrary(locateProject(process.cwd()), name), (library) => `No longer using ${library.name}.`);
    });
}
