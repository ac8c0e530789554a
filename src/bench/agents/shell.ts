import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, type ModelMessage } from "ai";
import { countTokens } from "../../context/budget.ts";
import type { Reply } from "../../hosts/adapter.ts";
import { shell } from "../../learning/gate/place.ts";
import { serverEndpoint } from "../../learning/models/choice.ts";
import { fetchModel } from "../../learning/models/fetch.ts";
import { openAiKeyValue } from "../../learning/models/http.ts";
import { readText } from "../../project/files.ts";
import { askGit } from "../../project/git.ts";
import { clipMiddle } from "../../project/text.ts";
import { instructionWith } from "../arms/arm.ts";
import { append } from "../suite/script.ts";
import { sendEvent } from "../trial/hooks.ts";
import { plainText, type TrajectoryStep } from "../trial/trajectory.ts";
import type { Agent, Assignment } from "./agent.ts";

/** The two built-in agents. Commands come as fenced text, since small models call tools unreliably. */
const SHELL_AGENTS = {
  shell: {
    turns: 20,
    outputTokens: 2_048,
    system:
      "You are doing a task in a git repository through bash. Each reply of yours holds one ```bash block, which is " +
      "run from the repository's root; you then get its output. When the task is done, reply without a block.",
    examples: [],
  },
  "one-turn": {
    turns: 1,
    outputTokens: 120,
    system:
      "Do the task with one short code block. A bash block is run from the repository's root. Any other block is " +
      "appended to the file that the task names. Use what earlier sessions say.",
    // Small models follow an example where they ignore a rule.
    examples: [
      "Add `twice(n)` to lib/maths.py. It doubles a number.",
      "```python\ndef twice(n):\n    return n * 2\n```",
      "Pack the logs folder with tar.",
      "```bash\ntar cf logs.tar logs\n```",
    ],
  },
};

const MAX_OUTPUT_CHARACTERS = 4_000;
const NAMED_FILE = /(?<![\w./~-])(?:[\w-]+\/)+[\w-]+\.\w+/;

/** The command in a reply's first code block. Code in another language is appended to `file`, if there is one. */
function commandIn(reply: string, file?: string): string | undefined {
  const visible = reply.split("</think>").at(-1) ?? "";
  const [, language = "", code = ""] = /```(\w*)[ \t]*\n([\s\S]*?)(?:\n```|$)/.exec(visible) ?? [];
  if (/^(?:bash|sh|shell|)$/.test(language)) return code.trim() || undefined;
  return file && append(file, code);
}

/** An agent with one turn cannot look around, so it is shown the files that the task names. */
function namedFiles({ task, place }: Assignment): string {
  const tracked = askGit(place.workspace, ["ls-files", "-z"])?.split("\0") ?? [];
  return tracked
    .filter((path) => path && task.instruction.includes(path))
    .map(
      (path) =>
        `\n\n${path} now holds:\n${clipMiddle(readText(join(place.workspace, path)) ?? "", MAX_OUTPUT_CHARACTERS)}`,
    )
    .join("");
}

type Hook = (event: object) => Promise<Reply>;

/** Runs a command unless a hook stops it, adds it to the step, and returns what the agent is told. */
async function runCommand(
  command: string,
  step: TrajectoryStep,
  { place, signal }: Assignment,
  hook: Hook,
): Promise<string> {
  const before = await hook({ event: "before-command", command });
  if (before.deny) {
    step.call = { name: "bash", arguments: { command }, output: before.deny };
    return `Not run.\n${before.deny}`;
  }
  const { exitCode, output: whole } = await shell(place, command, { signal });
  const after = await hook({ event: "command", command, exitCode, output: whole });
  const output = [
    clipMiddle(whole, MAX_OUTPUT_CHARACTERS),
    ...[before, after].flatMap(({ context }) => context ?? []),
  ].join("\n");
  step.call = { name: "bash", arguments: { command }, output, exitCode };
  return `Exit ${exitCode}\n${output}`;
}

export function shellAgent(name: keyof typeof SHELL_AGENTS, model: string, baseURL: string): Agent {
  const { turns, outputTokens, system, examples } = SHELL_AGENTS[name];
  const server = createOpenAICompatible({
    name: "openai-compatible",
    baseURL,
    apiKey: openAiKeyValue(serverEndpoint(model, baseURL)),
    fetch: fetchModel,
  });
  const limits = turns === 1 ? "One turn, shown the files that the task names" : `Up to ${turns} turns`;
  return {
    name,
    model,
    setup: `${limits}; ${outputTokens} tokens a reply; the server's own sampling settings. Prompt: ${JSON.stringify([system, ...examples])}`,
    host: turns > 1 ? "generic" : undefined,
    async run(assignment) {
      const { task, place, signal, hooked } = assignment;
      const hook: Hook = async (event) => (hooked ? sendEvent(place, event) : {});
      const opening = [await hook({ event: "start" }), await hook({ event: "prompt", text: task.instruction })];
      const told = { text: opening.flatMap(({ context }) => context ?? []).join("\n") };
      const content = instructionWith(told, assignment.instruction) + (turns === 1 ? namedFiles(assignment) : "");
      const messages: ModelMessage[] = [...examples, content].map((text, index) => ({
        role: index % 2 ? "assistant" : "user",
        content: text,
      }));
      const steps: TrajectoryStep[] = [{ source: "user", message: content, at: new Date().toISOString() }];
      const used = { turns: 0, inputTokens: 0, outputTokens: 0 };
      while (used.turns < turns && !signal.aborted) {
        const request = { model: server(model), system, messages, maxOutputTokens: outputTokens, abortSignal: signal };
        const reply = await generateText(request).catch((error) => {
          if (!signal.aborted) throw error;
        });
        if (!reply) break;
        used.turns++;
        used.inputTokens +=
          reply.usage.inputTokens || countTokens([system, ...messages.map((one) => one.content)].join("\n"));
        used.outputTokens += reply.usage.outputTokens || countTokens(reply.text);
        const step: TrajectoryStep = { source: "agent", message: reply.text, at: new Date().toISOString() };
        steps.push(step);
        const command = commandIn(reply.text, turns === 1 ? NAMED_FILE.exec(task.instruction)?.[0] : undefined);
        const answer = command
          ? await runCommand(command, step, assignment, hook)
          : (await hook({ event: "turn-end", text: reply.text })).sendBack;
        if (!answer) break;
        messages.push({ role: "assistant", content: reply.text }, { role: "user", content: answer });
      }
      return { ...used, steps, log: plainText(steps, { output: true }) };
    },
  };
}
