import { lintSource } from "@secretlint/core";
import { creator } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test } from "vitest";
import { redact } from "../../src/journal/redact.ts";
import { sanitize } from "../../src/journal/sanitize.ts";
import { Agent } from "../support/agent.ts";
import { journals } from "../support/journals.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { SECRETS } from "../support/secrets.ts";

const PASSWORDS = [
  "bluefintuna",
  "Blue7fin",
  "$luefin9Tuna",
  "{blue}7fin",
  "blue;fin",
  "blue&fin",
  "blue,fin",
  "b(ue#fin",
];
const KEYS = ["Zx9fK2mQ7vLp4Rt8", "qwhzkvbnxlrtpmdsgf", "QwHzKvBnXlRtPmDs"];

test.each([
  "DB_PASSWORD_ADMIN=§",
  "DB_PASS_REPLICA=§ npm run unit",
  "export PGPASSWORD=§ && psql",
  "password: §",
  "  db_password_admin: §\n  port: 5432",
  "password = §",
  'connect(process.env.DB_PASSWORD || "§")',
  "const pw = env.ADMIN_PASSWORD ?? '§';",
  "spring.datasource.password=§",
  "**Password:** §",
  "password:\n  §\nport: 1",
  "password: |\n  §\nport: 1",
  '"password":\n    "§",',
  'const adminPassword =\n  "§";',
  "deploy --password \\\n  §",
  "<password>\n  §\n</password>",
  "Server=db;Password=§;User Id=app",
  "app:§@tcp(db:3306)/shop",
  "app:§@db:3306/shop",
  "db:5432:shop:app:§",
  "machine example.com login me password §",
  "define('DB_PASSWORD', '§');",
  "define( 'DB_PASSWORD', '§' );",
  'db.setPassword("§")',
  "ENV DB_PASSWORD §",
  'get(url, auth=("app", "§"))',
  'os.getenv("DB_PASSWORD", "§")',
  "kubectl create secret generic db --from-literal=admin=§",
])("removes any password from %j", (template) => {
  const redacted = PASSWORDS.map((secret) => redact(template.replace("§", () => secret)));
  expect(redacted).toEqual(PASSWORDS.map(() => template.replace("§", "[redacted]")));
});

test.each([
  "API_KEY_STRIPE=§ npm run unit",
  "GITHUB_TOKEN_CI=§",
  "token: §",
  "API_KEY_AUTH_SERVICE=§",
  "client_secret_google: §",
  'apiKeyForMaps = "§"',
  "api_key:\n  §",
  "define('AUTH_KEY', '§');",
  "The API key for the mail service is §.",
  "use the token § for now",
])("removes any key from %j", (template) => {
  const redacted = KEYS.map((secret) => redact(template.replace("§", secret)));
  expect(redacted).toEqual(KEYS.map(() => template.replace("§", "[redacted]")));
});

test.each([
  ["password: § # rotated in May", "blue fin tuna"],
  ["DB_PASSWORD=§\nPORT=1", "blue fin tuna"],
  ["DB_PASSWORD_ADMIN=§", "correct horse battery"],
  ["password: §", "correct horse battery staple"],
  ["DB_PASSWORD=§", "my dog has fleas"],
  ["MNEMONIC=§", "tuna wolf apple river"],
  ["DB_PASSWORD=§", "$ummerPass"],
  ["jdbc:oracle:thin:app/§@db:1521:shop", "bluefin"],
  ["aws configure set aws_secret_access_key §", "bluefintuna"],
  ["npm config set //example.com/:_authToken §", "Zx9fK2mQ7vLp4Rt8"],
  ["htpasswd -bc users admin § && ls", "bluefin"],
  ["zip -P § shop.zip a", "bluefin"],
  ["DB_PASSWORD='§'", "$2b$10$bluefin"],
  ["password: §", "supersecret"],
  ["Remember: the password for staging is §", "bluefin"],
  ["The password for the staging database is §, and the user is app.", "Blue7fin!"],
  ["the wifi passphrase is §.", "correct horse battery staple"],
  ["The admin password is now § on staging", '"blue fin"'],
  ["API_KEY=§", "{bluefintuna}"],
  ["PASSWORD=§ ./run", "blue\\ fin"],
  ["Use DB_PASSWORD=§ there", "blue&fin=7"],
  ["The password we use on staging is §", "Blue7fin"],
  ["The secret for webhooks is § (ask first)", "bluefintuna"],
  ["Password for staging: §", "Blue7fin"],
  ["I changed the password to §", "Blue7fin"],
  ["Connect with password § and retry", "Blue7fin"],
  ["§ is the staging password.", "Blue7fin"],
  ["Log in as admin / §", "Blue7fin"],
  ["The PIN is §.", "4821"],
  ["数据库密码是§，别提交", "Blue7fin"],
  ["Das Passwort für Staging ist §", "Blue7fin"],
])("removes all of the secret from %j", (template, secret) => {
  expect(redact(template.replace("§", () => secret))).toBe(template.replace("§", "[redacted]"));
});

test.each([
  "The session token is RS256-signed",
  "The signing key is AES-256-GCM, and the token is 32-byte.",
  "The password is hashed with argon2id.",
  "The password for staging is in 1Password.",
  "The password for staging is `STAGING_PASSWORD`",
  "The password is case sensitive.",
  "Send the password to the server.",
  "The password field is empty",
  "Pin node to 20.19 and pin the lock file",
  "The cache key is user-profile",
  "PASSWORD_MIN_LENGTH=12",
  "DB_PASSWORD_FILE=secrets/db",
  "TOKEN_ENDPOINT=oauth/token/refresh",
  "AUTH_DRIVER=keycloak-oidc",
  'passwordError: "Too short"',
  "API_KEY=\nOTHER_NAME=\nPORT=3000",
  "password:\n  type: string",
  "password: ${{ secrets.DB_PASSWORD }}",
  "password: {password}",
  "DB_PASSWORD=<your-password>",
  "password: SecretStr",
  "password: must be at least eight characters",
  "DB_PASSWORD=$DB_PASS npm test",
  "mnemonic: mov",
  "$password = $request->password;",
  "login({ user, password: typed })",
  "git@github.com:22/shop.git",
])("keeps %j", (text) => {
  expect(redact(text)).toBe(text);
});

test("secretlint, as a second opinion, finds nothing in what is left", async () => {
  const findings = async (content: string) => {
    const config = { rules: [{ id: "recommended", rule: creator }] };
    const source = { content, filePath: "output.txt", ext: ".txt", contentType: "text" as const };
    return (await lintSource({ source, options: { config } })).messages.map(({ messageId }) => messageId);
  };
  const addresses = ["mongodb+srv", "mysql", "postgresql", "https"].map(
    (scheme) => `${scheme}://app:${KEYS[0]}@db.io/a`,
  );
  const text = [...SECRETS.map(({ text }) => text), ...addresses].join("\n");
  expect(new Set(await findings(text)).size).toBeGreaterThanOrEqual(5);
  // It would take the mark itself for a URL's password.
  expect(await findings(redact(text).replaceAll(":[redacted]@", "@"))).toEqual([]);
});

const ran = (command: string, output = "") =>
  sanitize({ kind: "command", at: "", command, status: "ok", output }, "/repo") as { command: string; output: string };

// Nothing but the file that it stands in says that "bluefin" is a secret.
test.each([
  ["cat .env", "ACME=bluefin"],
  ["cd api && head -5 ./.env.production 2>&1 | sort", "# bluefin"],
  ["grep ACME config/prod.env | cut -d= -f2", "bluefin"],
  ["cat ~/.pgpass", "db:1:shop:app:bluefin"],
  ['ssh web "sudo cat /root/.netrc"', "default account bluefin"],
  ["Get-Content C:\\shop\\.env", "ACME=bluefin"],
  ["git show HEAD:.env", "ACME=bluefin"],
  ["find . -name '.env*' -exec cat {} +", "bluefin"],
  [`python -c "print(open('.env').read())"`, "ACME=bluefin"],
  ["grep -rn ACME .", "./api/.env:3:ACME=bluefin"],
  ["git diff", "diff --git a/.env b/.env\n@@ -1 +1 @@\n-ACME=bluefin\n+ACME=bluefin2"],
  ["kubectl get secret db -o jsonpath='{.data.acme}' | base64 -d", "bluefin"],
  ["cat deploy/db.yaml", "apiVersion: v1\ndata:\n  acme: bluefin\nkind: Secret"],
  ["helm get manifest db", '{"kind": "Secret", "stringData": {"acme": "bluefin"}}'],
  ["echo ACME=bluefin >> .env && npm test", ""],
  ["printf 'A=1\\nACME=bluefin' | tee -a .env.local", "A=1\nACME=bluefin"],
  ["cat > .env <<'EOF'\nACME=bluefin\nEOF\nnpm test", ""],
  ["sed -i 's/^ACME=.*/ACME=bluefin/' .env", ""],
  ["kubectl apply -f - <<EOF\nkind: Secret\nstringData:\n  acme: bluefin\nEOF", ""],
])("nothing of a secrets file is kept from %j", (command, output) => {
  const once = ran(command, output);
  expect(JSON.stringify(once)).not.toContain("bluefin");
  expect(ran(once.command, once.output)).toEqual(once);
});

test.each([
  ["source .env && npm test", "1 failing"],
  ["export $(grep -v '^#' .env | xargs) && npm test | tail -5", "1 failing"],
  ["node --env-file=.env --test 2>&1 | tail -20", "1 failing"],
  ["cp .env.example .env && npm test", "1 failing"],
  ["grep -q ACME .env && npm test", "1 failing"],
  ["grep -rn process.env src", "src/env.ts:1:const { PORT } = process.env;"],
  ["cat .env", "cat: .env: No such file or directory"],
  ["kubectl get secrets", "db Opaque 1"],
])("%j keeps its output", (command, output) => {
  expect(ran(command, output)).toMatchObject({ command, output });
});

test.each([
  [".env.local", "ACME=bluefin2", "-ACME=bluefin\n+ACME=bluefin2", false],
  ["db.yaml", "kind: Secret\ndata:\n  a: 1\n  acme: bluefin2", "-  acme: bluefin\n+  acme: bluefin2", false],
  ["app.yml", "password: blue fin", "-red fin\n+blue fin", false],
  ["app.yml", "password:\n  bluefin", "-  redfin\n+  bluefin", false],
  ["app.js", "const password = process.env.PW;", '-"bluefin"\n+process.env.PW', false],
  ["gone.yml", undefined, "-bluefin\n+redfin", false],
  ["app.yml", "fish: bluefin", "-redfin\n+bluefin", true],
  ["app.js", "const password = read();\nretry(3);", "-retry(2);\n+retry(3);", true],
])("an edit of %s, now %j, is judged with its file", (path, text, diff, isKept) => {
  const folder = new Scratch(scratchFolder(), "");
  if (text) folder.write({ [path]: text });
  const stored = sanitize({ kind: "edit", at: "", paths: [folder.path(path)], diff }, folder.root);
  expect(stored).toEqual({ kind: "edit", at: "", paths: [path], diff: isKept ? diff : undefined });
});

test("a hook journals neither a secrets file nor a replaced value", () => {
  const repo = createRepo({ ".env": "ACME=bluefin\n", "app.yml": "password: bluefintuna\n" });
  const agent = new Agent(repo);
  agent.shell("cat .env");
  const tool_input = { file_path: repo.path("app.yml"), old_string: "bluefinshark", new_string: "bluefintuna" };
  agent.send("PostToolUse", { tool_name: "Edit", tool_input, tool_use_id: "edit", tool_response: {} });
  expect(JSON.stringify(journals(repo))).toMatch(/cat \.env.*app\.yml/);
  expect(JSON.stringify(journals(repo))).not.toContain("bluefin");
});

test.each(["my api key's §", "| password | § |", "ssh-keygen -t ed25519 -N § -f id"])("%s", (form) => {
  expect(redact(form.replace("§", KEYS[0]))).toBe(form.replace("§", "[redacted]"));
});
