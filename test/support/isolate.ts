// Runs before every test file, so that nothing under test can reach the real home folder, its settings or its keys.
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { discard } from "./scratch.ts";
import "./slow-clock.cjs";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "carryover-test-")));

// Tests that install public packages need the user's own package-manager settings, and nothing else from here.
process.env.CARRYOVER_TEST_INSTALL_HOME ??= process.env.HOME;
for (const name of Object.keys(process.env)) {
  if (
    /^(?:XDG_|GIT_|CLAUDE|CODEX|ANTHROPIC|OPENAI|GEMINI|GOOGLE_|COPILOT|OPENCODE|CURSOR|PI_|CARRYOVER_(?!TEST_))/.test(
      name,
    )
  )
    delete process.env[name];
}
for (const name of ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "CARRYOVER_TEST_FOLDER"])
  process.env[name] = folder;

afterAll(() => discard(folder));
