import type { Command } from "commander";
import { ARM_NAMES, type ArmOptions } from "../../bench/arms/choose.ts";
import { exportBenchmark } from "../../bench/export.ts";
import { reportOn } from "../../bench/report/report.ts";
import { agentSheet, deliverySheet } from "../../bench/report/sheet.ts";
import { type Selection, selectProjects } from "../../bench/suite/select.ts";
import { type AgentTierOptions, runAgentTier } from "../../bench/tiers/agent.ts";
import { runDelivery } from "../../bench/tiers/delivery.ts";
import { CarryoverError, oneOf } from "../../project/errors.ts";
import { shortPath } from "../../project/paths.ts";
import { count } from "../../project/text.ts";
import { type Block, blocksToMarkdown } from "../../report/markdown.ts";
import { withProgress } from "../interaction.ts";
import { collect, described, type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";
import { agentOptions, atLeast, consent } from "../trials.ts";

type ReportFlags = JsonFlag & { markdown?: boolean };
type RunFlags = ReportFlags & Omit<AgentTierOptions, "out"> & { tier: string; out?: string; yes?: boolean };

function printSheet<T>(flags: ReportFlags, report: T, sheet: (report: T) => Block[]): void {
  const plain = (block: Block): string =>
    "text" in block
      ? block.text
      : "list" in block
        ? block.list.map((item) => `  ${item}`).join("\n")
        : table(block.table);
  print(flags, report, () =>
    flags.markdown ? blocksToMarkdown(sheet(report)) : sheet(report).map(plain).join("\n\n"),
  );
}

const ONLY = [
  "--only <pattern>",
  "tasks by name, half, type of memory or language; each one given adds tasks",
  collect,
] as const;
const SET = ["--set <name>", "basic (the default), or hard: long histories, habits and work that was cut off"] as const;
const DEFAULT_SEED = "1";
const AGENT_TIER_ONLY = [
  "agent",
  "agentCommand",
  "agentModel",
  "agentUrl",
  "env",
  "timeout",
  "tasks",
  "out",
  "attempts",
  "concurrency",
];

function withArms(command: Command): Command {
  return command
    .option(...SET)
    .option(...ONLY)
    .option("--seed <text>", "decides the tasks' values", DEFAULT_SEED)
    .option("--arm <name>", `${ARM_NAMES.join(", ")}; may be repeated (default: all)`, collect)
    .option("--adapter <file>", "add another memory system as an arm; may be repeated", collect)
    .option("--author <provider:name>", "the model that dreams; each one given makes an arm", collect)
    .option("--author-url <url>", "the author model's server");
}

function list(flags: JsonFlag & Pick<Selection, "set" | "only">): void {
  const tasks = selectProjects({ ...flags, seed: DEFAULT_SEED })
    .flatMap((project) => project.tasks)
    .map(({ name, half, memory, language, condition, prompt }) => ({
      name,
      half,
      memory,
      language,
      condition,
      prompt,
    }));
  print(flags, { tasks }, () =>
    table([
      ["Task", "Half", "Memory", "Language", "Condition"],
      ...tasks.map((task) => [task.name, task.half, task.memory, task.language, task.condition]),
    ]),
  );
}

async function run(flags: RunFlags, command: Command): Promise<void> {
  if (oneOf("tier", flags.tier, ["delivery", "agent"]) === "delivery") {
    if (AGENT_TIER_ONLY.some((key) => command.getOptionValueSource(key) === "cli")) {
      throw new CarryoverError("USAGE", "The delivery tier runs no agent and saves no trials. Add --tier agent.");
    }
    const report = await withProgress("Building memory", (onProgress) => runDelivery({ ...flags, onProgress }));
    printSheet(flags, report, deliverySheet);
    if (report.tasks.length === 0) process.exitCode = 1;
    return;
  }
  const { out } = flags;
  if (!out)
    throw new CarryoverError("USAGE", "Name a folder for the trials with --out. Giving it again resumes the run.");
  const approve = (trials: number): Promise<void> => consent(`up to ${count(trials, "agent trial")}`, flags.yes);
  const report = await withProgress("Running", (onProgress) => runAgentTier({ ...flags, out, approve, onProgress }));
  printSheet(flags, report, agentSheet);
  if (report.trials === 0) process.exitCode = 1;
}

async function exportTo(out: string, flags: JsonFlag & Selection & ArmOptions): Promise<void> {
  const exported = await withProgress("Building memory", (onProgress) =>
    exportBenchmark(out, { ...flags, onProgress }),
  );
  print(flags, exported, ({ arms, skipped }) =>
    [
      ...skipped.map(({ name, problem }) => `Skipped ${name}: ${problem}`),
      "Run each arm with the same agent and model, then compare them:",
      ...arms.map(({ arm, folder }) => `  harbor run -p ${shortPath(folder)} --job-name ${arm} -k 3 -a AGENT -m MODEL`),
      "  carryover bench report jobs",
    ].join("\n"),
  );
}

export function define(command: Command): void {
  described(command, "Measure whether memory helps", "bench run", "bench report jobs/baseline jobs/with-skills");
  const markdown = ["--markdown", "print the report as Markdown"] as const;

  reporting(command.command("list"), "List the benchmark's tasks", "bench list --only python")
    .option(...SET)
    .option(...ONLY)
    .action(list);

  const running = reporting(
    command.command("run"),
    "Compare memory systems on the benchmark, or run an agent on Harbor tasks",
    "bench run --tier delivery",
    "bench run --tier agent --agent claude-code --arm none --arm carryover --arm gold --out ../run",
  ).option("--tier <tier>", "delivery needs no model; agent gives pass rates", "delivery");
  agentOptions(withArms(running))
    .option("--agent-model <name>", "the agent's model; each one given runs every arm", collect)
    .option("--tasks <folder>", "Harbor tasks to run in place of the built-in ones")
    .option("--out <folder>", "where to keep the trials; give it again to resume")
    .option("-k, --attempts <count>", "attempts at each task", atLeast(1), 3)
    .option("--concurrency <count>", "trials to run at once", atLeast(1), 1)
    .option(...markdown)
    .action(run);

  reporting(command.command("report"), "Score runs and Harbor jobs", "bench report jobs/baseline jobs/with-skills")
    .argument("<folder...>", "the baseline is the job named none, or else the first")
    .option(...markdown)
    .action((folders: string[], flags: ReportFlags) => printSheet(flags, reportOn(folders), agentSheet));

  withArms(
    reporting(command.command("export"), "Write the tasks and each arm's memory for Harbor", "bench export ../tasks"),
  )
    .argument("<folder>", "a new folder")
    .action(exportTo);
}
