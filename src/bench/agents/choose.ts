import { HEADLESS_HOSTS } from "../../hosts/headless.ts";
import { CarryoverError, oneOf } from "../../project/errors.ts";
import type { Agent } from "./agent.ts";
import { commandAgent, oracle } from "./command.ts";
import { shellAgent } from "./shell.ts";

export const AGENT_NAMES = [
  ...(Object.keys(HEADLESS_HOSTS) as (keyof typeof HEADLESS_HOSTS)[]),
  ...(["shell", "one-turn", "oracle"] as const),
];

export interface AgentOptions {
  /** One of `AGENT_NAMES`. */
  agent?: string;
  /** Or any shell command that takes its prompt on standard input. */
  agentCommand?: string;
  /** The OpenAI-compatible server of the built-in agents. */
  agentUrl?: string;
  /** Variables of ours that the agent's command also gets. */
  env?: string[];
}

export function chooseAgent({ agent, agentCommand, agentUrl, env = [] }: AgentOptions, model?: string): Agent {
  if (Boolean(agent) === Boolean(agentCommand)) {
    throw new CarryoverError("USAGE", `Give either --agent (${AGENT_NAMES.join(", ")}) or --agent-command.`);
  }
  const unset = env.find((name) => !process.env[name]);
  if (unset) throw new CarryoverError("USAGE", "--env takes the name of a variable that is set. Export it first.");
  if (agentCommand) return commandAgent("command", { command: agentCommand, variables: env }, model);
  const name = oneOf("agent", agent ?? "", AGENT_NAMES);
  if (name === "oracle") return oracle;
  if (name === "shell" || name === "one-turn") {
    if (model && agentUrl && /^https?:\/\/./i.test(agentUrl)) return shellAgent(name, model, agentUrl);
    const example = "--agent-model qwen3:8b --agent-url http://localhost:11434/v1";
    throw new CarryoverError("USAGE", `The ${name} agent needs a model and a server, as in ${example}.`);
  }
  const host = HEADLESS_HOSTS[name];
  return { ...commandAgent(name, { ...host, variables: [...host.variables, ...env] }, model), host: name };
}
