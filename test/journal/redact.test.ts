import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../src/journal/redact.ts";
import { sanitize } from "../../src/journal/sanitize.ts";
import { Agent } from "../support/agent.ts";
import { createRepo } from "../support/scratch.ts";
import { SECRETS } from "../support/secrets.ts";

test.each(SECRETS)("removes $kind", ({ text, secret }) => {
  const redacted = redact(`before ${text}\nafter`);
  expect(redacted).not.toContain(secret);
  expect(redacted).toMatch(/^before [\s\S]*\nafter$/);
});

test.each([
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 fixed it",
  "sha256:2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824",
  "session 123e4567-e89b-12d3-a456-426614174000 ended",
  "The password reset page asks for a token and a secret question.",
  "SyntaxError: Unexpected token: identifier",
  "const token = await getToken(user);",
  "password: string;",
  "API_KEY=$API_KEY npm start",
  "apiKey: process.env.API_KEY,",
  "max_tokens: 4096000000",
  "--- PASS: TestLogin (0.00s)",
  "https://example.com:8080/path?user=a@b",
  "docker run -u 1000:1000 image",
  "task-runner-with-a-very-long-hyphenated-name",
  "Use bearer authentication for the API",
])("keeps %s", (text) => {
  expect(redact(text)).toBe(text);
});

test("redacting twice is redacting once", () => {
  const piece = fc.oneof(
    fc.constantFrom(...SECRETS.map(({ text }) => text)),
    fc.constantFrom(" ", "\n", '"', "'", "=", ": ", "password", "token=", "://", "@", "Bearer ", "[redacted]"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      const once = redact(pieces.join(""));
      expect(redact(once)).toBe(once);
    }),
    { seed: 1, numRuns: 3_000 },
  );
});

test.each([
  "a",
  "eyJ",
  "eyJa.",
  "sk-",
  "://a:",
  'password="',
  "token ",
  "mysql ",
  "1",
  "-----BEGIN PRIVATE KEY-----",
  "curl -u a",
])("ends on a megabyte of %s", (unit) => {
  // A pattern that is more than linear would not finish before the test's timeout.
  expect(redact(unit.repeat(1_000_000 / unit.length)).length).toBeGreaterThan(0);
});

test("a secret that the cut of a long output would split does not leak in part", () => {
  const secret = `ghp_${"q".repeat(36)}`;
  for (let pad = 11_940; pad < 12_010; pad += 7) {
    const output = `${"x ".repeat(pad).slice(0, pad)} ${secret} ${"y ".repeat(30_000)} ${secret} ${"z ".repeat(pad).slice(0, pad)}`;
    const event = sanitize({ kind: "command", at: "", command: "env", status: "ok", output }, "/repo");
    expect(JSON.stringify(event)).not.toMatch(/qqq/);
  }
});

test("secrets in prompts, commands, output, diffs and records reach no file of ours", () => {
  const repo = createRepo();
  const all = SECRETS.map(({ text }) => text).join("\n");
  const agent = new Agent(repo);
  agent.start();
  agent.prompt(`Deploy with these:\n${all}`);
  agent.ran(all, 1, `Error: refused\n${all}`);
  const tool_input = { file_path: repo.path("deploy.env"), old_string: "", new_string: all.slice(0, 1_500) };
  agent.send("PostToolUse", { tool_name: "Edit", tool_input, tool_use_id: "edit", tool_response: {} });
  agent.stop(all);
  repo.cli("remember", `Settings:\n${all}\nThey are in ${repo.home}/keys and ${repo.root}/deploy.env`);
  repo.cli("finalize", "--summary", `Used ${all}`, "--next", `Rotate ${all}`);

  const read = (folder: string) =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), "latin1") : []))
      .join("\n");
  const committed = read(repo.path(".carryover"));
  const everything = [committed, read(repo.path(".git/carryover")), read(repo.home)].join("\n");
  expect(everything).toContain("Deploy with these");
  expect(SECRETS.filter(({ secret }) => everything.includes(secret)).map(({ kind }) => kind)).toEqual([]);
  expect(committed).toContain("~/keys and ./deploy.env");
  expect(committed).not.toContain(repo.home);
});
