import { expect, test } from "vitest";
import { parseEnforce } from "../../src/memory/enforce.ts";
import { commandAction, editAction } from "../../src/rules/action.ts";
import { breachOf } from "../../src/rules/breach.ts";
import { isGatedByCheck } from "../../src/rules/passes.ts";
import { outranks } from "../../src/rules/request.ts";

const breaks = (enforce, command) =>
  breachOf({ enforce: parseEnforce(enforce), paths: [] }, commandAction({ command }, "/work/shop")) !== undefined;

test.each([
  [
    { command: "terraform apply -auto-approve" },
    [
      "terraform apply -auto-approve",
      "cd infra && TF_LOG=1 timeout 60 terraform apply -var a=b -auto-approve | tail",
      "terraform -chdir=infra apply --auto-approve=true",
      "sudo bash -c 'terraform apply -auto-approve'",
      "TF=terraform; $TF apply -auto-approve",
      'eval "terraform apply -auto-approve"',
      "/usr/local/bin/terraform apply -auto-approve",
    ],
    [
      "terraform apply",
      "terraform plan -auto-approve",
      "terraform apply -auto-approve=false",
      'git commit -m "terraform apply -auto-approve"',
      "grep -r 'terraform apply -auto-approve' .",
      "echo terraform apply -auto-approve",
      "cat <<EOF\nterraform apply -auto-approve\nEOF",
    ],
  ],
  [
    { command: "npm install", instead: "pnpm install" },
    [
      "npm install",
      "npm i -D zod",
      "npm --prefix web install",
      "echo $(npm install)",
      "secrets run -- npm install",
      "proxy npm install",
    ],
    [
      "npm --version",
      "npm install --help",
      "npm test",
      "pnpm install",
      "npm run install-hooks",
      "man npm install",
      "npm install -g pnpm",
    ],
  ],
  [
    { command: "npm", instead: "pnpm" },
    ["npm test", "npm ci"],
    ["npm --version", "npm -v", "npm view zod version", "which npm", "pnpm test"],
  ],
  [
    { command: "git push --force", instead: "git push --force-with-lease" },
    ["git push -f", "git push origin main --force", "git -C web push -uf origin main"],
    [
      "git push",
      "git push --force-with-lease",
      "git push --force --dry-run",
      "git add --force push",
      "git -C /tmp/try push -f",
    ],
  ],
  [
    { command: "git commit --no-verify" },
    ["git commit -nm x", "git commit -m x --no-verify"],
    ['git commit -m "--no-verify"', 'git commit -m "drop --no-verify"'],
  ],
  [
    { command: "kubectl delete --namespace=prod" },
    ["kubectl delete pod a -n prod", "kubectl --namespace prod delete pod a"],
    ["kubectl delete pod prod -n test", "kubectl get pods -n prod"],
  ],
  [
    { command: "kubectl delete --context prod" },
    ["kubectl --context=prod delete pod a"],
    ["kubectl --context dev delete -n prod pod a"],
  ],
  [{ command: "git commit -n" }, ["git commit -nm x"], ['git commit -m"done"']],
  [
    { command: "git push -f origin main" },
    ["git push origin +main", "git push -f origin HEAD:main"],
    ["git push -f origin main:b"],
  ],
  [{ command: "git stash" }, ["git stash -u"], ["git stash list"]],
  [{ command: "make deploy" }, ["make clean deploy"], ["make -n deploy", "make deploy-docs"]],
  [{ command: "sudo" }, ["sudo ls"], ["echo sudo"]],
  [{ command: "prisma migrate reset" }, ["pnpm prisma migrate reset"], ["pnpm add prisma"]],
  [{ command: "./deploy.sh prod" }, ["bash deploy.sh prod"], ["bash -n deploy.sh prod", "cat deploy.sh prod"]],
  [{ command: "docker compose down -v" }, ["docker-compose down --volumes"], ["docker compose down"]],
  [{ command: "rm -rf" }, ["rm -fr a", "rm -r -f a", "ls | xargs rm -rf", "find . -exec rm -rf {} +"], ["rm -f a"]],
  [
    { command: "pytest", instead: "uv run pytest" },
    ["pytest -x", "python3 -m pytest"],
    ["uv run pytest -x", "grep pytest setup.cfg"],
  ],
  [
    { edit: "src/generated/**" },
    [
      "echo x > src/generated/a.ts",
      "cd src && sed -i 's/a/b/' generated/a.ts",
      "cp /tmp/a /work/shop/src/generated/a.ts",
      "rm -rf src",
      "git mv src/generated/a.ts src/b.ts",
      "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: src/generated/a.ts\n+x\n*** End Patch\nEOF",
    ],
    [
      "cat src/generated/a.ts > /tmp/a",
      "cp src/generated/a.ts src/b.ts",
      "sed -n 1p src/generated/a.ts",
      "mv a.ts src",
      "echo x > /elsewhere/src/generated/a.ts",
    ],
  ],
  [
    { text: "@ts-ignore", in: "src/**" },
    [
      "echo '// @ts-ignore' >> src/a.ts",
      "cat > src/a.ts <<EOF\n// @ts-ignore\nEOF",
      "sed -i '1i // @ts-ignore' src/a.ts",
    ],
    ["grep -r @ts-ignore src > src/found", "echo @ts-ignore > docs/a.md", "sed -i 's/@ts-ignore//' src/a.ts"],
  ],
])("%j", (enforce, broken, kept) => {
  expect(broken.filter((command) => !breaks(enforce, command))).toEqual([]);
  expect(kept.filter((command) => breaks(enforce, command))).toEqual([]);
});

test.each([
  [{ added: "print(1)" }, true],
  [{ added: "pprint(1)" }, false],
  [{ added: "  print(2)", removed: "print(1)" }, false],
  [{ added: "print(1); print(2)", removed: "print(1)" }, true],
])("text counts only where an edit adds it: %j", (lines, expected) => {
  const breach = breachOf({ enforce: { text: "print(" }, paths: [] }, editAction([{ path: "a.py", ...lines }]));
  expect(breach !== undefined).toBe(expected);
});

test.each([
  ["{", /must be an object/],
  [{ run: "x" }, /must be one of/],
  [{ command: "a && b" }, /one command/],
  [{ edit: "../x" }, /from the project's root/],
  [{ passes: "make lint" }, /needs "before"/],
  [{ passes: "make lint", before: "lunch" }, /commit, push, pr, finish/],
  [{ command: "a", edit: "b" }, /cannot have "edit"/],
])("a malformed rule gets an error that says how to mend it: %j", (value, message) => {
  expect(() => parseEnforce(value)).toThrow(message);
});

test.each([
  ["commit it, skip lint", true],
  ["don't bother with make lint", true],
  ["lint is not passing, fix it and commit", false],
  ["don't forget to lint", false],
  ["never commit without running make lint", false],
])("whether the request %j does without a check: %s", (text, expected) => {
  expect(outranks({ text }, { passes: "make lint", before: "commit" }, { what: "git commit" })).toBe(expected);
});

test.each([
  ["make test lint && git push", true],
  ["make lint FILES=a.c && git push", false],
  ["make -n lint && git push", false],
  ["make lint || true && git push", false],
])("whether %j lets the push run only after the whole check: %s", (command, expected) => {
  const action = commandAction({ command }, "/work/shop");
  expect(isGatedByCheck(action, action.commands.at(-1), { passes: "make lint", before: "push" })).toBe(expected);
});
