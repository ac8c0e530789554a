import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa, execaSync } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { installed } from "../real-hosts/support/install.ts";
import { CHECKOUT, cleanEnv, createRepo, scratchFolder } from "../support/scratch.ts";

// Every check starts from the committed tree, as a user's would. Unpacking the dependencies is most of the cost, so
// they share one clone. Each npm still installs them from nothing, since that is part of installing from a git URL.
const clone = join(scratchFolder(), "clone");
const home = process.env.CARRYOVER_TEST_INSTALL_HOME;

/** Without the variables of the npm that is running the tests, and without its questions to the registry. */
const NPM_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(?:registry|cache)$)/.test(name)),
  ),
  HOME: home,
  USERPROFILE: home,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

const npm = (cwd: string, ...args: string[]) => execaSync("npm", args, { cwd, env: NPM_ENV, extendEnv: false }).stdout;

beforeAll(() => {
  execFileSync("git", ["clone", "-q", CHECKOUT, clone]);
});

function expectWorking(prefix: string): void {
  const repo = createRepo({ "cart.ts": "export function total() {}\n" }, { initialised: false });
  const command = join(prefix, process.platform === "win32" ? "carryover.cmd" : "bin/carryover");
  const carryover = (args: string[], input?: string) =>
    execaSync(command, args, { cwd: repo.root, env: cleanEnv(repo.home), extendEnv: false, input }).stdout;
  carryover(["init", "--host", "claude-code", "--yes"]);
  carryover(["remember", "Retries use jitter"]);
  const payload = { session_id: "one", cwd: repo.root, hook_event_name: "SessionStart", source: "startup" };
  expect(carryover(["hook", "claude-code"], JSON.stringify(payload))).toContain("Retries use jitter");
  expect(carryover(["map"])).toContain("total");
}

// The strictest npm comes first, while the clone is bare.
describe.skipIf(process.platform === "win32").each(["npm12", "npm11", "npm10"] as const)("with %s", (version) => {
  test.each([
    ["a clone", "npm install && npm install -g ."],
    ["a git URL", "npm install -g --allow-git=all git+"],
  ])("the README's command installs from %s", async (source, command) => {
    expect(readFileSync(join(CHECKOUT, "README.md"), "utf8")).toContain(command);
    const [tools, prefix] = [scratchFolder(), scratchFolder()];
    symlinkSync(await installed(version), join(tools, "npm"));
    // npm 12 needs a later Node than Carryover does.
    if (version === "npm12") symlinkSync(await installed("node22"), join(tools, "node"));
    const isClone = source === "a clone";
    // Each npm must start the build itself.
    if (isClone) rmSync(join(clone, "dist"), { recursive: true, force: true });
    const env = { ...NPM_ENV, PATH: tools + delimiter + process.env.PATH, npm_config_prefix: prefix };
    const line = isClone ? command : command + pathToFileURL(clone);
    await execa("sh", ["-c", line], { cwd: isClone ? clone : scratchFolder(), env, extendEnv: false });
    expectWorking(prefix);
  });
});

test("the packed package works with install scripts off, as a command and as a typed library", () => {
  npm(clone, "install", "--ignore-scripts");
  const tarball = join(clone, npm(clone, "pack", "--silent").trim().split("\n").at(-1)!);
  const prefix = join(scratchFolder(), "with spaces");
  mkdirSync(prefix);
  npm(prefix, "install", "--global", "--prefix", prefix, "--ignore-scripts", tarball);
  expectWorking(prefix);

  const app = createRepo({ "package.json": '{ "type": "module" }', ".gitignore": "node_modules" });
  npm(app.root, "install", "--ignore-scripts", tarball);
  writeFileSync(
    app.path("use.ts"),
    `import { recall, remember, type Recalled } from "carryover";
    await remember({ text: "Prices are in cents", kind: "fact" });
    const [first]: Recalled[] = (await recall({ query: "prices" })).results;
    // @ts-expect-error: kinds are a closed set
    const wrong: Recalled["kind"] = "rumour";
    console.log(first?.text, wrong.length);`,
  );
  const run = (...args: string[]) =>
    execFileSync(process.execPath, args, { cwd: app.root, env: cleanEnv(app.home), encoding: "utf8" });
  run(
    join(clone, "node_modules/typescript/bin/tsc"),
    "use.ts",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  );
  expect(run("use.js")).toBe("Prices are in cents 6\n");
});
