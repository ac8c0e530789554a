import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { readText } from "../../project/files.ts";
import { asNumber, asObject, asString, type JsonObject, parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { missingProgram, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const FEATURES_OFF = "hooks plugins apps shell_tool view_image goals sleep_tool image_generation".split(" ");

/** No switch turns off every MCP server, so each of the user's is named. */
function mcpServers(): string[] {
  const config = readText(join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml"));
  return Object.keys(asObject(parse(config ?? "").mcp_servers));
}

function overrides(instructionsFile: string): string[] {
  return [
    // Feature names change between releases. `--disable` rejects one that it does not know; a setting does not.
    ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    ...mcpServers().map((server) => `mcp_servers.${server}.enabled=false`),
    'web_search="disabled"',
    "agents.enabled=false",
    "notify=[]",
    "project_doc_max_bytes=0",
    "skills.include_instructions=false",
    `model_instructions_file=${JSON.stringify(instructionsFile)}`,
  ].flatMap((setting) => ["-c", setting]);
}

/** Codex as a one-shot model. It always keeps a patch tool, which the read-only sandbox refuses. */
export const codex: Provider = {
  payer: () => "the account that your Codex is logged in to",
  missing: () => missingProgram("codex"),

  call: ({ name }, request) =>
    inEmptyFolder(async (folder) => {
      const [instructions, schema] = [join(folder, "instructions.md"), join(folder, "schema.json")];
      writeFileSync(instructions, request.system);
      writeFileSync(schema, JSON.stringify(request.schema));
      const args = [
        ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"],
        ...overrides(instructions),
        ...(name ? ["--model", name] : []),
        ...["--output-schema", schema, "-"],
      ];
      const { stdout, failure } = await runProgram("codex", args, folder, request);
      const events = stdout.split("\n").map((line) => parseObject(line) ?? {});
      const last = (type: string): JsonObject => events.findLast((event) => event.type === type) ?? {};
      const error = asString(asObject(last("turn.failed").error).message) ?? failure;
      if (error) throw new Error(oneLine(error, 300));
      const message = events.map((event) => asObject(event.item)).findLast((item) => item.type === "agent_message");
      if (!message) throw new Error(`codex printed: ${oneLine(stdout)}`);
      const usage = asObject(last("turn.completed").usage);
      return {
        text: asString(message.text) ?? "",
        tokens: (asNumber(usage.input_tokens) ?? 0) + (asNumber(usage.output_tokens) ?? 0),
      };
    }),
};
