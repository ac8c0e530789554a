import fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { personalCaller, portableCaller } from "../../src/setup/caller.ts";
import { settingsEdit } from "../../src/setup/targets.ts";
import { expectRoundTrip, FILES, json, SEED, toml } from "./user-files.ts";

test("files that were saved in awkward ways come back byte for byte", () => {
  const files = {
    ".claude/settings.local.json": '\uFEFF{\r\n\t"hooks": { "Stop": [], }, // mine\r\n}',
    ".codex/config.toml": "# mine\n[mcp_servers]",
    ".cursor/hooks.json": "",
    ".gemini/settings.json": '{"mcpServers":{}}',
    "AGENTS.md": "# Rules\r\n\r\nBe kind.",
  };
  expectRoundTrip(files, false, [{ hosts: HOST_NAMES, team: false }]);
});

test("with no record of the original, the user's settings and comments survive our coming, changing and going", () => {
  const property = fc.property(fc.constantFrom(...FILES), json, toml, (wired, jsonText, tomlText) => {
    const isToml = wired.path.endsWith(".toml");
    const original = (isToml ? tomlText : jsonText).replace("\uFEFF", "");
    const read = (text: string): any => {
      const errors: never[] = [];
      const value = isToml
        ? structuredClone(parseToml(text))
        : parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      expect(errors).toEqual([]);
      return value ?? {};
    };
    const [personal, portable] = [personalCaller(), portableCaller()].map((caller) =>
      settingsEdit("/shop", wired, caller),
    );
    const wiredText = portable?.add(personal?.add(original) ?? "") ?? "";
    const stripped = portable?.strip(wiredText) ?? "";
    expect(JSON.stringify(read(wiredText))).toContain("carryover");
    expect(stripped).not.toContain("carryover");
    for (const text of [wiredText, stripped]) {
      expect(read(text).model).toBe(read(original).model);
      for (const theirs of ["mine", "lint.sh", '"serve"'])
        expect(text.split(theirs)).toHaveLength(original.split(theirs).length);
      if (original.includes("\r\n")) expect(text).not.toMatch(/(?<!\r)\n/);
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 120 });
});
