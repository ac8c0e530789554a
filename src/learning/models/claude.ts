import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { asNumber, asObject, asString, parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { missingProgram, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const COUNTED = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens"];

/** Claude Code as a one-shot model. `--bare` would look apt, but it ignores the user's login. */
export const claude: Provider = {
  ownTokens: 400,
  payer: () =>
    process.env.ANTHROPIC_API_KEY
      ? "the Anthropic key in ANTHROPIC_API_KEY, which Claude Code prefers to your login"
      : "the account that your Claude Code is logged in to",
  missing: () => missingProgram("claude"),

  async call({ name }, request) {
    const { stdout, failure } = await inEmptyFolder((folder) => {
      const instructions = join(folder, "instructions.md");
      writeFileSync(instructions, request.system);
      const args = [
        ...["-p", "--safe-mode", "--tools", "", "--no-session-persistence", "--output-format", "json"],
        ...["--system-prompt-file", instructions, "--json-schema", JSON.stringify(request.schema)],
        ...["--model", name || "haiku", "--effort", "low"],
      ];
      return runProgram("claude", args, { folder, input: request.prompt, signal: request.signal });
    });
    const reply = parseObject(stdout);
    if (!reply) throw new Error(failure ?? `claude printed: ${oneLine(stdout)}`);
    const said = asString(reply.result) ?? "";
    if (reply.is_error || failure) throw new Error(oneLine(said) || failure || "claude reported an error");
    const usage = asObject(reply.usage);
    return {
      // It reports success even when the model never filled the schema.
      text: reply.structured_output ? JSON.stringify(reply.structured_output) : said,
      tokens: COUNTED.reduce((sum, key) => sum + (asNumber(usage[key]) ?? 0), 0),
    };
  },
};
