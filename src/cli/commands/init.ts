import type { Command } from "commander";
import { HOST_NAMES, hostTitle } from "../../hosts/names.ts";
import { learningOffer, turnLearningOn } from "../../learning/automatic.ts";
import { locateProject, type Project } from "../../project/project.ts";
import { type WireReport, wire } from "../../setup/wire.ts";
import { confirm } from "../interaction.ts";
import { collect, type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";
import { describeFiles, reportProblems } from "../setup-report.ts";

interface Flags extends JsonFlag {
  host?: string[];
  team?: boolean;
  yes?: boolean;
  import: boolean;
  dryRun?: boolean;
}

function describeWiring({ hosts, files }: WireReport, { dryRun }: Flags): string {
  const names = new Intl.ListFormat("en").format(hosts.map(({ name }) => hostTitle(name)));
  if (files.length === 0) return `No file needs changing for ${names}.`;
  return `${dryRun ? "Would set up" : "Set up"} ${names}:\n${describeFiles(files, ({ personal }) => (personal ? "(personal: hidden from git)" : ""))}`;
}

function describeNextSteps({ hosts }: WireReport): string {
  const owed = hosts.flatMap(({ name, approvals }) => approvals.map((what) => `  ${hostTitle(name)}: ${what}`));
  const approvals = owed.length > 0 ? ["\nApprovals that only you can give:", ...owed] : [];
  return [...approvals, "\nAfter a first session, `carryover doctor` shows whether the hooks fire."].join("\n");
}

/** It spends the user's money, so `--yes` is not consent. */
async function offerLearning(project: Project, mayAsk: boolean, say: (text: string) => void): Promise<void> {
  const { isOn, model, terms } = learningOffer(project);
  if (isOn) return;
  if (mayAsk && (await confirm(`${terms}\nTurn on automatic learning?`))) turnLearningOn(project, { model });
  else say("\nTo turn on automatic learning: carryover learn --auto on");
}

export function define(command: Command): void {
  reporting(
    command,
    "Connect your coding agents to this project, and learn from their past sessions",
    "init",
    "init --host codex --team",
  )
    .option("--host <name>", `wire this host, not those that are found: ${HOST_NAMES.join(", ")} (repeatable)`, collect)
    .option("--team", "write wiring that is fit to commit")
    .option("--yes", "ask nothing: share nothing, and leave automatic learning off")
    .option("--no-import", "do not read past sessions")
    .option("--dry-run", "show what would change, and change nothing")
    .action(async (flags: Flags) => {
      const project = locateProject(process.cwd());
      const mayAsk = hasTerminal() && !flags.yes && !flags.json;
      const say = (text: string): void => (flags.json ? undefined : print({}, text, String));

      const wiring = wire(project, { hosts: flags.host, team: flags.team, dryRun: flags.dryRun });
      say(describeWiring(wiring, flags));
      reportProblems(wiring.problems);
      if (!flags.dryRun) await offerLearning(project, mayAsk, say);
      print(flags, wiring, describeNextSteps);
    });
}
