import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../../project/files.ts";
import { asObject, parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { instructionsWithSchema, missingProgram, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const SMALL_MODEL = "gpt-5-mini";

function mcpServers(): string[] {
  const config = readText(join(process.env.COPILOT_HOME || join(homedir(), ".copilot"), "mcp-config.json"));
  return Object.keys(asObject(parseObject(config ?? "")?.mcpServers));
}

/** Copilot CLI as a one-shot model. Its own system prompt cannot be replaced. */
export const copilot: Provider = {
  ownTokens: 1_800,
  billing: "Copilot plans that count premium requests may count each call as one.",
  payer: () => "the account that your Copilot CLI is logged in to",
  missing: () => missingProgram("copilot"),

  async call({ name }, request) {
    // A server that the user brought has none of GitHub's models.
    const model = name || (process.env.COPILOT_PROVIDER_BASE_URL ? "" : SMALL_MODEL);
    const args = [
      ...["--silent", "--no-custom-instructions", "--available-tools=none", "--no-auto-update", "--no-remote-export"],
      ...["--disable-builtin-mcps", ...mcpServers().map((server) => `--disable-mcp-server=${server}`)],
      ...(model ? ["--model", model] : []),
      // Copilot refuses an effort for a model that has none.
      ...(model === SMALL_MODEL ? ["--reasoning-effort", "low"] : []),
    ];
    const input = `${request.prompt}\n\n${instructionsWithSchema(request)}`;
    const { stdout, failure } = await inEmptyFolder((folder) =>
      runProgram("copilot", args, { folder, input, signal: request.signal }),
    );
    if (failure) throw new Error(failure);
    return { text: stdout };
  },
};
