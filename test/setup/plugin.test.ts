// After a change to the wiring or the skill, `npx vitest run test/setup/plugin.test.ts -u` rewrites the plugin's files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeCodeHooks } from "../../src/hosts/wiring/claude-code.ts";
import { codexHooks } from "../../src/hosts/wiring/codex.ts";
import { copilotHooks } from "../../src/hosts/wiring/copilot.ts";
import { geminiSettings } from "../../src/hosts/wiring/gemini.ts";
import { packageVersion } from "../../src/installation.ts";
import { portableCaller } from "../../src/setup/caller.ts";
import { CHECKOUT } from "../support/scratch.ts";

const inPlugin = (file: string): string => join(CHECKOUT, "plugin", file);
const read = (file: string): string => readFileSync(inPlugin(file), "utf8");

test.each([
  [".claude-plugin/plugin.json", "hooks/hooks.json", claudeCodeHooks],
  [".codex-plugin/plugin.json", "hooks/codex.json", codexHooks],
  [".github/plugin/plugin.json", "hooks/copilot.json", copilotHooks],
  ["gemini/gemini-extension.json", "gemini/hooks/hooks.json", geminiSettings],
])("%s has the package's version, and %s the hooks that init writes", async (manifest, hooksFile, settingsOf) => {
  const { boilerplate, hooks = {} } = settingsOf(portableCaller("plugin"));
  const lists = Object.fromEntries(Object.entries(hooks).map(([event, entry]) => [event, [entry]]));
  const text = `${JSON.stringify({ ...boilerplate, hooks: lists }, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(inPlugin(hooksFile));
  expect(JSON.parse(read(manifest)).version).toBe(packageVersion());
});

test("Gemini CLI's extension, which must be a folder of its own, has the plugin's skill", async () => {
  const skill = "skills/carryover-recall-and-handoff/SKILL.md";
  await expect(read(skill)).toMatchFileSnapshot(inPlugin(`gemini/${skill}`));
});
