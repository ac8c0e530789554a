import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { noteTrouble } from "../../src/journal/troubles.ts";
import { settingsFile } from "../../src/learning/settings.ts";
import { indexFileOf } from "../../src/lifecycle/open.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { writeText } from "../../src/project/files.ts";
import { locateProject } from "../../src/project/project.ts";
import { doctor } from "../../src/setup/doctor/doctor.ts";
import { launcherFile } from "../../src/setup/launcher.ts";
import { unwire } from "../../src/setup/unwire.ts";
import { wire } from "../../src/setup/wire.ts";
import { deliver } from "../hosts/deliver.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

function wired() {
  const repo = createRepo();
  const project = locateProject(repo.root);
  wire(project, { hosts: ["codex"] });
  const faults = async (fix = false) => {
    const { findings } = await doctor(project, { fix });
    // What this machine has on its PATH is not the point.
    return findings.filter(
      ({ status, message }) => status !== "ok" && !/Found, but not wired|not on the PATH/.test(message),
    );
  };
  return { repo, project, faults };
}

test("a project that is not set up is an error, with its remedy", () => {
  const { status, stdout } = createRepo({}, { initialised: false }).run(["doctor"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/not set up.*carryover init/s);
});

test("a folder that is no project is not made one by looking", async () => {
  const folder = scratchFolder();
  expect((await doctor(locateProject(folder))).ok).toBe(false);
  expect(readdirSync(folder)).toEqual([]);
});

test("wiring that works is no error: a team's, and that of a later worktree", async () => {
  const repo = createRepo();
  wire(locateProject(repo.root), { hosts: ["claude-code"], team: true });
  wire(locateProject(repo.root), { hosts: ["codex"] });
  expect((await doctor(locateProject(repo.root))).ok).toBe(true);

  const later = async (): Promise<object[]> => {
    const folder = join(scratchFolder(), "later");
    repo.git("worktree", "add", "-q", "--detach", folder);
    return (await doctor(locateProject(folder))).findings.filter(({ status }) => status === "error");
  };
  expect(await later()).toMatchObject([{ subject: "codex", message: expect.stringContaining("carryover.txt") }]);
  repo.commit();
  expect(await later()).toEqual([]);
});

test("a team's hooks that have lost an event are reported in every clone, and left to `init --team`", async () => {
  const repo = createRepo();
  wire(locateProject(repo.root), { hosts: ["claude-code"], team: true });
  const settings = repo.read(".claude/settings.json").replace('"Stop"', '"Notification"');
  repo.write({ ".claude/settings.json": settings });
  repo.commit();
  const clone = new Scratch(scratchFolder());
  clone.git("clone", "-q", repo.root, ".");
  for (const checkout of [repo, clone]) {
    const project = locateProject(checkout.root);
    const aboutTeam = async () =>
      (await doctor(project, { fix: true })).findings.filter(({ message }) => message.includes("team's hooks"));
    expect(await aboutTeam()).toMatchObject([{ remedy: "Run `carryover init --host claude-code --team`." }]);
    expect(checkout.read(".claude/settings.json")).toBe(settings);
    wire(project, { hosts: ["claude-code"], team: true });
    expect(await aboutTeam()).toEqual([]);
  }
});

test("a team's instructions go where a teammate's host reads, though this user's reads a personal file", () => {
  const repo = createRepo({ ".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "Mine.\n" });
  const project = locateProject(repo.root);
  wire(project, { hosts: ["claude-code"], team: true });
  for (const file of ["CLAUDE.local.md", "AGENTS.md"]) expect(repo.read(file)).toContain("carryover recall");
  unwire(project);
  expect([repo.read("CLAUDE.local.md"), repo.git("status", "--short")]).toEqual(["Mine.\n", ""]);
});

test.each([
  ["claude-code", ".claude/settings.json", '{ "disableAllHooks": true }'],
  ["codex", ".codex/config.toml", "[features]\nhooks = false\n"],
  ["gemini", ".gemini/settings.json", '{ "hooksConfig": { "enabled": false } }'],
])("a setting that turns the hooks of %s off is named", (host, file, text) => {
  const folder = new Scratch(scratchFolder());
  folder.write({ [file]: text });
  const { hosts } = wire(locateProject(folder.root), { hosts: [host] });
  expect(hosts[0]?.approvals[0]).toContain(`${folder.path(file)}. It turns every hook off`);
});

test("the plugin counts as wiring, and uninstall says that it stays", async () => {
  const project = locateProject(createRepo({}, { initialised: false }).root);
  const home = new Scratch(scratchFolder());
  home.write({
    ".claude/settings.json": '{ "enabledPlugins": { "carryover@carryover": true } }',
    ".codex/config.toml": '[plugins."carryover@carryover"]\nenabled = true\n',
  });
  vi.stubEnv("HOME", home.root).stubEnv("USERPROFILE", home.root);
  expect((await doctor(project)).ok).toBe(true);
  expect(unwire(project).plugins).toEqual(["claude-code", "codex"]);
});

test("hooks that are wired, but neither trusted nor firing, are reported until they are", async () => {
  const { repo, faults } = wired();
  expect(await faults(true)).toMatchObject([
    { remedy: expect.stringContaining("trust the project") },
    { remedy: expect.stringContaining("Hooks need review") },
    { message: "Hooks have never fired here.", remedy: expect.stringContaining("approvals") },
  ]);
  const trust = `[projects.${JSON.stringify(repo.root)}]\ntrust_level = "trusted"\n`;
  new Scratch(process.env.HOME ?? "").write({ ".codex/config.toml": trust });
  deliver("codex", [{ session_id: "one", cwd: repo.root, hook_event_name: "SessionStart" }]);
  expect(await faults()).toMatchObject([{ remedy: expect.stringContaining("Hooks need review") }]);
});

test("wiring of the first release is no error, and --fix upgrades it and names the approval that Codex then needs", async () => {
  const repo = createRepo();
  const project = locateProject(repo.root);
  const home = new Scratch(scratchFolder());
  vi.stubEnv("HOME", home.root).stubEnv("USERPROFILE", home.root);
  wire(project, { hosts: ["claude-code", "codex"], team: true });
  const files = [".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json"];
  const hooksIn = (file: string) => JSON.parse(repo.read(file)).hooks;
  const current = files.map(hooksIn);
  for (const file of files) {
    const { PostCompact: _, ...hooks } = hooksIn(file);
    hooks.PreToolUse[0].matcher = "Bash";
    repo.write({ [file]: JSON.stringify({ hooks }) });
  }
  const instructions = repo.read("AGENTS.md");
  repo.write({ "AGENTS.md": instructions.replace(/^.*--quote.*\n/m, "") });
  const states = Object.keys(current[2]).map((event) => {
    const key = `${repo.path(".codex/hooks.json")}:${event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase()}:0:0`;
    return `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "sha256:0"\n`;
  });
  home.write({ ".codex/config.toml": states.join("") });
  utimesSync(home.path(".codex/config.toml"), 2, 2);
  utimesSync(repo.path(".codex/hooks.json"), 1, 1);

  const found = await doctor(project);
  expect(found.ok).toBe(true);
  expect(found.findings.filter(({ message }) => message.includes("are out of date"))).toHaveLength(5);
  const { findings } = await doctor(project, { fix: true });
  expect([files.map(hooksIn), repo.read("AGENTS.md")]).toEqual([current, instructions]);
  expect(findings).toContainEqual(
    expect.objectContaining({
      message: "The hooks have changed since they were trusted.",
      remedy: expect.stringContaining("Hooks need review"),
    }),
  );
});

test("--fix restores the launcher, the hooks and the index, and leaves a broken record to its owner", async () => {
  const { repo, project, faults } = wired();
  const usual = await faults();
  const hooks = repo.read(".codex/hooks.json");
  for (const file of [launcherFile(), repo.path(".codex/hooks.json")]) rmSync(file);
  repo.write({ ".carryover/memory/broken.md": "---\nkind: [\n---\nText\n" });
  noteTrouble(project, "hook codex", new Error("No payload arrived."));
  const damage = (): void => {
    removeDatabase(indexFileOf(project));
    writeFileSync(indexFileOf(project), "not a database ".repeat(100));
  };

  damage();
  const found = await faults();
  expect(found.filter(({ status }) => status === "error").map(({ subject }) => subject)).toEqual([
    "launcher",
    "codex",
    "index",
  ]);
  expect(found.filter(({ remedy }) => !remedy)).toEqual([]);
  expect(found).toContainEqual(expect.objectContaining({ message: expect.stringContaining("No payload arrived.") }));

  damage();
  expect((await doctor(project, { fix: true })).ok).toBe(true);
  expect(repo.read(".codex/hooks.json")).toBe(hooks);
  expect(await faults()).toMatchObject([...usual, { message: expect.stringContaining(join("memory", "broken.md")) }]);
});

test("settings that do not parse are named, and --fix does not touch them", async () => {
  const { repo, faults } = wired();
  repo.write({ ".codex/hooks.json": "{ oops", ".carryover/config.json": '{ "guard": "sometimes" }' });
  expect((await faults(true)).filter(({ status }) => status === "error")).toMatchObject([
    { subject: "codex", message: expect.stringContaining("hooks.json:1") },
    { subject: "store", message: expect.stringContaining('"guard" must be') },
  ]);
  expect(repo.read(".codex/hooks.json")).toBe("{ oops");
});

test("a setting that is misspelled, or has the wrong shape, is named", async () => {
  const { repo, faults } = wired();
  const strays = async (config: object) => {
    repo.write({ ".carryover/config.json": JSON.stringify(config) });
    return (await faults()).flatMap(({ message }) => /^"(.+)" in .* has no effect/.exec(message)?.[1] ?? []);
  };
  expect(await strays({ format: 1, Guard: "warn", budgets: { Brief: 500 }, libraries: [] })).toEqual([]);
  expect(await strays({ gaurd: "off", budgets: { breif: 500 } })).toEqual(["gaurd", "budgets.breif"]);
  expect(await strays({ budgets: 500 })).toEqual(["budgets"]);
  writeText(settingsFile(), '{ "dailyCall": 5 }');
  onTestFinished(() => rmSync(settingsFile()));
  expect(await strays({})).toEqual(["dailyCall"]);
});

test("a model that cannot be used is reported", async () => {
  const { faults } = wired();
  new Scratch(process.env.HOME ?? "").write({ ".config/carryover/learning.json": '{ "model": "anthropic:small" }' });
  expect(await faults()).toContainEqual(
    expect.objectContaining({ subject: "model", message: expect.stringContaining("ANTHROPIC_API_KEY") }),
  );
});
