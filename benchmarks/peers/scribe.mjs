// AICTX and mulch read no transcripts: they ask the agent to write down what it learned. This stands in for that
// agent, with one that leaves out nothing that was said. Usage: node scribe.mjs aictx|mulch
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function readSession(file) {
  const { steps } = JSON.parse(readFileSync(file, "utf8"));
  const calls = steps.flatMap(({ tool_calls, observation }) =>
    tool_calls ? { ...tool_calls[0].arguments, ...observation.results[0] } : [],
  );
  const commands = calls.filter((call) => call.command);
  const passed = (call) => call.extra.exit_code === 0;
  return {
    task: steps[0].message,
    said: steps.flatMap(({ source, message }) => (message ? `${source}: ${message}` : [])).join(" "),
    edited: [...new Set(calls.flatMap((call) => call.path ?? []))],
    commands: commands.map((call) => call.command),
    failures: commands.flatMap((call, index) =>
      passed(call)
        ? []
        : {
            error: `${call.command}: ${call.content.replace(/\s+/g, " ").slice(0, 200)}`,
            workedAfter: commands
              .slice(index)
              .filter(passed)
              .map(({ command }) => command),
          },
    ),
  };
}

const RECORDERS = {
  aictx({ task, said, edited, commands, failures }) {
    const lists = ["--files-edited", ...edited, "--commands-executed", ...commands];
    const errors = ["--notable-errors", ...failures.map(({ error }) => error)];
    execFileSync("aictx", ["finalize", "--status", "success", "--task", task, "--summary", said, ...lists, ...errors]);
  },
  mulch({ said, failures }) {
    const fixes = failures
      .filter(({ workedAfter }) => workedAfter.length > 0)
      .map(({ error, workedAfter }) => ({ type: "failure", description: error, resolution: workedAfter.join("; ") }));
    const input = JSON.stringify([{ type: "convention", content: said }, ...fixes]);
    execFileSync("mulch", ["record", "project", "--stdin"], { input });
  },
};

const history = process.env.HISTORY;
for (const name of readdirSync(history).sort()) RECORDERS[process.argv[2]](readSession(join(history, name)));
