import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { readText } from "../../project/files.ts";
import { asArray, asNumber, asObject, asString, type JsonObject, parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { missingProgram, printedEvents, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const FEATURES_OFF = "hooks plugins apps shell_tool view_image goals sleep_tool image_generation".split(" ");

/** How OpenAI ends the names of its small models. */
const SMALL_MODEL = /-(?:luna|mini)$/;

function userConfig(): JsonObject {
  return parse(readText(join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml")) ?? "");
}

/** Models come and go, so Codex is asked which it has. Undefined leaves the user's own model, as on another server. */
async function smallModel(config: JsonObject, folder: string, signal: AbortSignal): Promise<string | undefined> {
  if ((config.model_provider ?? "openai") !== "openai") return undefined;
  const { stdout } = await runProgram("codex", ["debug", "models"], { folder, signal });
  return asArray(parseObject(stdout)?.models)
    .map(asObject)
    .filter((model) => model.visibility === "list" && !model.upgrade)
    .map((model) => asString(model.slug) ?? "")
    .find((slug) => SMALL_MODEL.test(slug));
}

/** No switch turns off every MCP server. They are named in a table, because a dotted key cannot hold a name with a dot. */
function mcpServersOff(config: JsonObject): string {
  const servers = Object.keys(asObject(config.mcp_servers));
  return `mcp_servers={${servers.map((server) => `${JSON.stringify(server)}={enabled=false}`).join(",")}}`;
}

function overrides(config: JsonObject, instructionsFile: string): string[] {
  return [
    // Feature names change between releases. `--disable` rejects one that it does not know; a setting does not.
    ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
    mcpServersOff(config),
    'model_reasoning_effort="low"',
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
  ownTokens: 4_400,
  payer: () => "the account that your Codex is logged in to",
  missing: () => missingProgram("codex"),

  call: ({ name }, request) =>
    inEmptyFolder(async (folder) => {
      const [instructions, schema] = [join(folder, "instructions.md"), join(folder, "schema.json")];
      writeFileSync(instructions, request.system);
      writeFileSync(schema, JSON.stringify(request.schema));
      const config = userConfig();
      const model = name || (await smallModel(config, folder, request.signal));
      const args = [
        ...["exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"],
        ...overrides(config, instructions),
        ...(model ? ["--model", model] : []),
        ...["--output-schema", schema, "-"],
      ];
      const { stdout, failure } = await runProgram("codex", args, {
        folder,
        input: request.prompt,
        signal: request.signal,
      });
      const events = printedEvents(stdout);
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
