import { homedir } from "node:os";
import { join } from "node:path";
import { readText } from "../../project/files.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../project/json.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { instructionsWithSchema, missingProgram, printedEvents, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const inlineConfig = (): JsonObject =>
  parseSettings(process.env.OPENCODE_CONFIG_CONTENT ?? "", "OPENCODE_CONFIG_CONTENT");

/** The settings that were in force for a session, the strongest first. */
function configsFor(sessionRoot: string | undefined): JsonObject[] {
  const userFolder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
  const files = [sessionRoot ?? [], userFolder]
    .flat()
    .flatMap((folder) => [join(folder, "opencode.jsonc"), join(folder, "opencode.json")]);
  return [inlineConfig(), ...files.map((file) => parseSettings(readText(file) ?? "", file))];
}

/** OpenCode reaches many companies, so only a model that its settings name is known to be one that the user chose. */
function configuredModel(configs: JsonObject[]): string | undefined {
  return configs.map((config) => asString(config.small_model) ?? asString(config.model)).find(Boolean);
}

/** Version 2 passes over an entry that is not whole, and may list its servers under `servers`. */
function switchedOff(servers: JsonObject, off: JsonObject = { enabled: false }): JsonObject {
  return Object.fromEntries(
    Object.entries(servers).map(([name, value]) => {
      const entry = asObject(value);
      if (name === "servers" && !entry.type) return [name, switchedOff(entry, { disabled: true })];
      return [name, entry.type ? { ...entry, ...off } : value];
    }),
  );
}

function withoutToolsOrServers(): JsonObject {
  const servers = configsFor(undefined).map((config) => asObject(config.mcp));
  return {
    ...inlineConfig(),
    share: "disabled",
    permission: { "*": "deny" },
    mcp: switchedOff(Object.assign({}, ...servers.reverse())),
  };
}

/** OpenCode as a one-shot model. Its database is kept in memory, so the call leaves no session. */
export const opencode: Provider = {
  ownTokens: 2_000,
  payer: () => "the provider that your OpenCode is set to use",
  missing: ({ name, sessionRoot }) =>
    missingProgram("opencode") ??
    (name || configuredModel(configsFor(sessionRoot))
      ? undefined
      : 'OpenCode\'s settings name no model. Set "small_model" there, or use --model opencode:PROVIDER/MODEL.'),

  call: ({ name, sessionRoot }, request) =>
    inEmptyFolder(async (folder) => {
      const { signal } = request;
      const configs = configsFor(sessionRoot);
      const { stdout: version } = await runProgram("opencode", ["--version"], { folder, signal });
      const args = [
        ...["run", /^\D*1\./.test(version) ? "--pure" : "--standalone", "--title", "carryover", "--format", "json"],
        ...["--model", name || (configuredModel(configs) ?? "")],
      ];
      const env = {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(withoutToolsOrServers()),
        OPENCODE_DISABLE_PROJECT_CONFIG: "1",
        OPENCODE_DB: ":memory:",
      };
      const input = `${request.prompt}\n\n${instructionsWithSchema(request)}`;
      const { stdout, failure } = await runProgram("opencode", args, { folder, input, env, signal });
      const events = printedEvents(stdout);
      const last = (type: string): JsonObject => events.findLast((event) => event.type === type) ?? {};
      const text = asString(asObject(last("text").part).text);
      if (failure || text === undefined) throw new Error(failure ?? `opencode printed: ${oneLine(stdout)}`);
      return { text, tokens: asNumber(asObject(asObject(last("step_finish").part).tokens).total) };
    }),
};
