import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { asNumber, asObject, asString, parseObject } from "../../project/json.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { oneLine } from "../../project/text.ts";
import { instructionsWithSchema, missingProgram, runProgram } from "./program.ts";
import type { Provider } from "./provider.ts";

const DENY_EVERY_TOOL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

/** Gemini CLI as a one-shot model. It has no flag for effort. */
export const gemini: Provider = {
  ownTokens: 100,
  billing: "With a Google login, each call counts against Gemini CLI's daily requests.",
  payer: () => "the account or key that your Gemini CLI uses",
  missing: () => missingProgram("gemini"),

  call: ({ name }, request) =>
    inEmptyFolder(async (folder) => {
      const [instructions, policy] = [join(folder, "instructions.md"), join(folder, "policy.toml")];
      writeFileSync(instructions, instructionsWithSchema(request));
      writeFileSync(policy, DENY_EVERY_TOOL);
      const args = [
        ...["--model", name || "flash", "--output-format", "json", "--skip-trust", "--policy", policy],
        ...["--extensions", "none", "--allowed-mcp-server-names", "none"],
      ];
      const run = { folder, input: request.prompt, env: { GEMINI_SYSTEM_MD: instructions }, signal: request.signal };
      const { stdout, failure } = await runProgram("gemini", args, run);
      const reply = parseObject(stdout);
      const error = asString(asObject(reply?.error).message) ?? failure;
      if (error) throw new Error(oneLine(error, 300));
      if (!reply) throw new Error(`gemini printed: ${oneLine(stdout)}`);
      const models = Object.values(asObject(asObject(reply.stats).models));
      return {
        text: asString(reply.response) ?? "",
        tokens: models.reduce<number>((sum, model) => sum + (asNumber(asObject(asObject(model).tokens).total) ?? 0), 0),
      };
    }),
};
