import type { Command } from "commander";
import { workNotes } from "../../lifecycle/readable.ts";
import { type TaskOptions, task } from "../../work/task.ts";
import { TASK_STATUSES, type Task } from "../../work/tasks.ts";
import { collect, described, type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";
import { withRecords } from "../store.ts";

type Flags = JsonFlag &
  Pick<TaskOptions, "goal" | "status" | "next" | "hypothesis" | "settled" | "all"> &
  Partial<Record<"discard" | "path" | "risk" | "question", string[]>>;

function readable(one: Task): string {
  const { id, status, goal, branch } = one;
  const details = Object.entries(workNotes(one)).flatMap(([label, text]) => (text ? `  ${label}: ${text}` : []));
  return [`${id}  ${status}  ${goal}${branch ? ` (${branch})` : ""}`, ...details].join("\n");
}

async function run(flags: Flags, own: Pick<TaskOptions, "action" | "id" | "goal">): Promise<void> {
  const { discard: discarded, path: files, risk: risks, question: questions } = flags;
  const options = { ...flags, discarded, files, risks, questions, ...own };
  // Without a terminal, it is most likely an agent that speaks.
  const basis = hasTerminal() ? "user" : "claimed";
  const result = await withRecords((store) => task(store, options, basis, process.cwd()));
  print(flags, result, ({ tasks }) => tasks.map(readable).join("\n") || "No open tasks.");
}

function withNotes(command: Command): Command {
  return command
    .option("--next <text>", "the next action")
    .option("--hypothesis <text>", "what you now believe")
    .option("--discard <text>", "a hypothesis that was ruled out; repeatable", collect)
    .option("--path <path>", "a file or folder that the task is about; repeatable", collect)
    .option("--risk <text>", "something that could go wrong; repeatable", collect)
    .option("--question <text>", "an open question; repeatable", collect);
}

export function define(command: Command): void {
  described(
    command,
    "Keep the state of a piece of work: its goal, hypothesis, risks and next action",
    'task start "Fix the cart totals"',
    "task list",
  );

  const start = 'task start "Fix the cart totals" --path src/cart.ts --next "Reproduce it"';
  withNotes(reporting(command.command("start"), "Start a task on this branch", start))
    .argument("<goal...>", "what it is to achieve")
    .action((words: string[], flags: Flags) => run(flags, { action: "start", goal: words.join(" ") }));

  const onTask = (action: TaskOptions["action"], description: string, example: string): Command =>
    reporting(command.command(action), description, example)
      .argument("[id]", "needed when several tasks are open on this branch")
      .action((id: string | undefined, flags: Flags) => run(flags, { action, id }));

  withNotes(
    onTask(
      "update",
      "Add to what a task knows",
      'task update --discard "The cache is stale" --hypothesis "Tax is rounded twice"',
    ),
  )
    .option("--goal <text>", "a new wording of the goal")
    .option("--status <status>", TASK_STATUSES.join(", "))
    .option("--settled <words>", "drop the risks and questions that hold these words; repeatable", collect);
  onTask("pause", "Set a task aside", 'task pause --next "Ask about refunds"').option(
    "--next <text>",
    "where to pick it up",
  );
  onTask("resume", "Take up a task, or a teammate's handoff, on this branch", "task resume 3f9a");
  onTask("close", "Close a task", "task close --status abandoned").option(
    "--status <status>",
    "done (default) or abandoned",
  );

  reporting(command.command("list"), "List the open tasks of every branch", "task list --all")
    .option("--all", "closed tasks too")
    .action((flags: Flags) => run(flags, { action: "list" }));
}
