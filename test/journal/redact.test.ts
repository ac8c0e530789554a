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
  "SECRET_KEY_BASE=§",
  "API_TOKEN_PROD: §",
  "STRIPE_KEY: §",
  'stripeKey = "§"',
  'const apiKey: string = "§";',
  'let token: &str = "§";',
  'password        = "§"',
  "API_KEY ?= §",
  'os.environ["API_KEY"] = "§"',
  "define('DB_PASSWORD', '§');",
  'process.env.API_KEY || "§"',
  "JWT_SECRET=${JWT_SECRET:-§}",
  "token: `§`",
  "ENV API_TOKEN §",
  "aws configure set aws_secret_access_key §",
  "deploy --client-secret §",
  "docker login -u me -p § registry.example",
  "echo § | docker login --password-stdin",
  "redis-cli -a § ping",
  "gh secret set DEPLOY --body §",
  "keytool -storepass §",
  "openssl rsa -passin pass:§",
  "machine example.com login me password §",
  "<password>§</password>",
  '<add key="ApiKey" value="§" />',
  "- name: DB_PASSWORD\n  value: §",
  '{"name":"API_TOKEN","value":"§"}',
  '"auth": "§=="',
  "client-key-data: §",
  "CREATE USER app WITH PASSWORD '§';",
  "CREATE USER app IDENTIFIED BY '§';",
  "Server=db;Pwd=§;",
  "-DB_PASS=§",
  'curl -H "Authorization: §"',
  'curl -H "X-Auth-Key: §"',
  'curl -u "§:" https://example.com',
  "git clone https://§@example.com/shop",
  "postgres://app:a/§@db/shop",
  "-ghp_§",
  '"log":"one\\nghp_§"',
  "?next=a%20ghp_§",
  "DB_PW=§",
  "SESSION_SALT=§",
  "API_KEY\t§",
  "| API_KEY   | § |",
  "alter role app with login password '§';",
  "create user app identified by '§';",
  "mongosh -u app -p § shop",
  "sqlcmd -U sa -P § -Q go",
  'ConvertTo-SecureString "§" -AsPlainText',
  "echo § | sudo -S make install",
  'curl -b "session=§" https://example.com',
  "API_TOKEN=§; npm start",
  "/hook?API_TOKEN=§&page=2",
])("removes the secret, and nothing else, from %j", (template) => {
  const redacted = redact(template.replace("§", "Zx9fK2mQ7vLp4Rt8Wn3Y"));
  expect(redacted).toBe(template.replace(/(?:ghp_|a\/)?§(?:==)?/, "[redacted]"));
});

test.each([
  ["DB_PASSWORD=x7&k;2,Q\nPORT=1", "DB_PASSWORD=[redacted]\nPORT=1"],
  ["machine example.com\n  login me\n  password hunter22", "machine example.com\n  login me\n  password [redacted]"],
  [`TLS=${btoa("-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkq")}`, "TLS=[redacted]"],
])("removes all of the secret from %j", (text, expected) => {
  expect(redact(text)).toBe(expected);
});

test.each(["-", "  12→", "key.pem:12:"])("removes a private key's lines after %j, without its label", (lead) => {
  const hash = "9fceb02d0ae598e95dc970b74767f19372d61af8";
  const lines = [`MIIEvQIBAD${"Zx9".repeat(18)}`, "K2mQ".repeat(16)].map((line) => lead + line);
  const redacted = redact(`commit ${hash}\n${lines.join("\n")}`);
  expect(redacted).not.toMatch(/Zx9|K2mQ/);
  expect(redacted).toContain(hash);
});

test("removes a quoted secret of any length", () => {
  expect(redact(`token = "${"a1B".repeat(500)}";`)).toBe('token = "[redacted]";');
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
  "connect(user=user, password=db_password)",
  "Client(api_key=api_key_value)",
  "self.password = new_password",
  "password: req.body?.password",
  "cache_key=user_profile_cache",
  'credentials: "same-origin"',
  '"password": "Password must be at least 8 characters"',
  "Unexpected token: 'function'",
  "tests/auth.py::test_token::test_case1 PASSED",
  "use crate::password::hash_it;",
  "render_pass: RenderPass2",
  "test_pass: 120",
  'grep -r "password=" src --include "*.ts"',
  'read("Password: ") + read("Again: ")',
  '{ password: "", user: "" }',
  "MAX_TOKEN=100000000",
  "USE_AUTH=disabled",
  "GOOGLE_APPLICATION_CREDENTIALS=/home/me/key.json",
  "SSH_KEY=~/.ssh/id_rsa",
  "usage: login --password PASSWORD",
  "docker build --secret id=npmrc,src=.npmrc .",
  '"jsonwebtoken": "^9.0.2-beta"',
  "git checkout sk-1234-fix-the-login-page-bug",
  "http://localhost:3000/@vite/client",
  "postgres://app:$DB_PASSWORD@db/shop",
  "mysql -e quit && docker run -p3306:3306 db",
  "the token is base64-encoded",
  "cat: /etc/passwd: No such file",
  '["API_TOKEN", "DB_PASSWORD"]',
  "| API_KEY | required |",
  "the login page password field",
  "mongosh --quiet && docker run -p 27017:27017 mongo",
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
  "token=$",
  "password=a.",
  "key-",
  "\\neyJ",
  "MIIEvQIBA",
  "TOKEN=a&",
  "user a password '",
  "login a",
  "echo a sudo -S",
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
