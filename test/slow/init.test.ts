import { existsSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { wiredHosts } from "../../src/hosts/wiring/profiles.ts";
import { locateProject } from "../../src/project/project.ts";
import { unwire } from "../../src/setup/unwire.ts";
import { wire } from "../../src/setup/wire.ts";
import { snapshot } from "../setup/snapshot.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

const bare = (files: Record<string, string> = {}): Scratch => createRepo(files, { initialised: false });
/** A folder without git, for what git has no part in. */
function plain(files: Record<string, string> = {}): Scratch {
  const folder = new Scratch(scratchFolder());
  folder.write(files);
  return folder;
}
const wireIn = (repo: Scratch, hosts: string[], team = false) => wire(locateProject(repo.root), { hosts, team });
const unwireIn = (repo: Scratch) => unwire(locateProject(repo.root));
const visible = (repo: Scratch): string[] => repo.git("status", "--porcelain", "-uall").match(/(?<=^...).+/gm) ?? [];
const BLOCK = /<!-- carryover:begin -->.*?<!-- carryover:end -->/gs;

afterEach(() => vi.unstubAllEnvs());

test("init finds the hosts from a subfolder, says what is owed, and leaves global settings and git's hooks alone", () => {
  const repo = bare({ "web/a.js": "" });
  for (const folder of [".claude", ".codex"]) mkdirSync(join(repo.home, folder));
  const { status, stdout } = repo.run(["init"], { cwd: "web" });
  expect(status).toBe(0);
  expect(stdout).toContain("Trust this folder?");
  expect(stdout).toContain("Hooks need review");
  expect(stdout).toMatch(/Commit .codex\/carryover.txt: .* worktree/);
  expect(wiredHosts(locateProject(repo.root))).toEqual(expect.arrayContaining(["claude-code", "codex"]));
  expect(JSON.parse(repo.read(".carryover/config.json"))).toEqual({ format: 1 });
  expect(Object.keys(snapshot(repo.home)).filter((path) => !path.startsWith(".local"))).toEqual([".claude", ".codex"]);
  expect(Object.keys(snapshot(repo.path(".git/hooks"))).filter((name) => !name.endsWith(".sample"))).toEqual([]);
});

test("with no agent and no command on the PATH, init says what that means", () => {
  const folder = plain();
  vi.stubEnv("PATH", "");
  expect(wireIn(folder, [])).toMatchObject({
    hosts: [{ name: "generic" }],
    notes: [expect.stringContaining("No coding agent was found"), expect.stringContaining("not on the PATH")],
  });
});

test("team wiring that the user's rules would keep from the team is named", () => {
  const repo = bare({ ".gitignore": ".claude/\n" });
  expect(wireIn(repo, ["claude-code"], true).notes).toContainEqual(
    expect.stringMatching(/git add -f .claude\/settings.json$/),
  );
});

test("Codex gets no file to keep its folder when git has another there", () => {
  for (const [repo, team] of [
    [bare({ ".codex/rules.md": "" }), false],
    [bare(), true],
  ] as const) {
    wireIn(repo, ["codex"], team);
    expect(existsSync(repo.path(".codex/carryover.txt"))).toBe(false);
  }
});

test("a dry run and an unknown host change nothing", () => {
  const repo = bare();
  const before = [snapshot(repo.root), snapshot(repo.home)];
  expect(repo.cli("init", "--host", "codex", "--dry-run")).toMatch(/Would set up Codex.*hooks\.json/s);
  expect(() => wireIn(repo, ["codex", "emacs"])).toThrow(
    expect.objectContaining({ code: "USAGE", message: expect.stringContaining("claude-code") }),
  );
  expect([snapshot(repo.root), snapshot(repo.home)]).toEqual(before);
  expect(existsSync(repo.path(".git/carryover"))).toBe(false);
});

test("the home folder is refused, since its settings are the global ones", () => {
  const home = plain();
  vi.stubEnv("HOME", home.root).stubEnv("USERPROFILE", home.root);
  expect(() => wireIn(home, [])).toThrow("global settings");
  expect(snapshot(home.root)).toEqual({});
});

test("personal wiring shows git only what must be shared, and timeouts are in each host's unit", () => {
  const repo = bare();
  wireIn(repo, HOST_NAMES);
  expect(visible(repo)).toEqual([".carryover/config.json", ".codex/carryover.txt", "AGENTS.md", "GEMINI.md"]);
  expect(repo.read("AGENTS.md").split("\n").length).toBeLessThanOrEqual(15);
  const timeoutIn = (file: string, event: string): number =>
    JSON.parse(repo.read(file)).hooks[event][0].hooks[0].timeout;
  expect(timeoutIn(".claude/settings.local.json", "Stop")).toBe(10);
  expect(timeoutIn(".gemini/settings.json", "AfterAgent")).toBe(10_000);
  expect(timeoutIn(".codex/hooks.json", "SessionEnd")).toBe(3);
});

test("no file that git sees holds a path of this machine", () => {
  const repo = bare({ ".codex/hooks.json": "{}\n", ".mcp.json": "{}\n" });
  for (const team of [false, true]) {
    wireIn(repo, HOST_NAMES, team);
    expect(visible(repo)).toEqual(
      expect.arrayContaining([
        ".codex/hooks.json",
        ...(team ? [".claude/settings.json", ".gemini/settings.json"] : []),
      ]),
    );
    for (const file of visible(repo)) expect(repo.read(file), file).not.toContain(process.env.HOME);
  }
  expect(visible(repo)).not.toContain(".claude/settings.local.json");
});

test("a teammate's init and uninstall leave committed wiring as it came", () => {
  const repo = bare();
  wireIn(repo, HOST_NAMES, true);
  repo.commit();
  const clone = new Scratch(join(scratchFolder(), "clone"));
  repo.git("clone", "-q", ".", clone.root);
  wireIn(clone, HOST_NAMES);
  expect(visible(clone)).toEqual([]);
  expect(unwireIn(clone).stillWired).toContain("codex");
  expect(visible(clone)).toEqual([]);
  expect(unwireIn(clone).stillWired).toEqual([]);
});

test("in a linked worktree, tracked files are written there and personal hooks where every worktree loads them", () => {
  const repo = bare();
  const linked = new Scratch(join(scratchFolder(), "linked"));
  repo.git("worktree", "add", "-q", linked.root);
  const before = [snapshot(repo.root), snapshot(linked.root)];
  wireIn(linked, ["claude-code", "codex"]);
  expect(visible(repo)).toEqual([]);
  expect(visible(linked)).toEqual([".carryover/config.json", ".codex/carryover.txt", "AGENTS.md"]);
  expect(wiredHosts(locateProject(repo.root))).toEqual(["claude-code", "codex"]);
  unwireIn(linked);
  expect([snapshot(repo.root), snapshot(linked.root)]).toEqual(before);
});

test("uninstall in one worktree gives back what was wired for it in another, and keeps what that one will need", () => {
  const repo = bare({ "AGENTS.md": "No last newline", ".codex/hooks.json": "{}" });
  const linked = new Scratch(join(scratchFolder(), "linked"));
  repo.git("worktree", "add", "-q", linked.root);
  wireIn(repo, ["claude-code"]);
  wireIn(linked, ["codex"]);
  unwireIn(linked);
  expect(repo.read(".codex/hooks.json")).toBe("{}");
  unwireIn(repo);
  expect(visible(repo)).toEqual([]);
});

test("a folder without git can be wired and unwired", () => {
  const folder = plain();
  wireIn(folder, ["claude-code"]);
  expect(wiredHosts(locateProject(folder.root))).toEqual(["claude-code"]);
  unwireIn(folder);
  expect(Object.keys(snapshot(folder.root)).filter((path) => !path.startsWith(".carryover"))).toEqual([]);
});

describe("the block goes where the host really reads", () => {
  test.each<[string, Record<string, string>, string]>([
    ["claude-code", { "AGENTS.md": "Rules\n" }, "AGENTS.md"],
    ["claude-code", { "AGENTS.md": "Rules\n", "CLAUDE.md": "Rules\n" }, "CLAUDE.md"],
    ["claude-code", { "AGENTS.md": "Rules\n", "CLAUDE.md": "@AGENTS.md\r\n" }, "AGENTS.md"],
    ["codex", { "AGENTS.md": "Rules\n", "AGENTS.override.md": "Rules\n" }, "AGENTS.override.md"],
    ["gemini", { ".gemini/settings.json": '{ "context": { "fileName": ["../x.md", "AGENTS.md"] } }' }, "AGENTS.md"],
    ["opencode", { "CLAUDE.md": "Rules\n" }, "CLAUDE.md"],
  ])("%s with %j", (host, files, expected) => {
    const folder = plain(files);
    wireIn(folder, [host]);
    const withBlock = Object.entries(snapshot(folder.root)).filter(([, text]) => text.match(BLOCK));
    expect(withBlock.map(([file]) => file)).toEqual([expected]);
  });

  test.skipIf(process.platform === "win32")("a linked CLAUDE.md stays a link, and the block appears once", () => {
    const repo = bare({ "AGENTS.md": "Be kind.\n" });
    symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
    wireIn(repo, ["claude-code", "codex"]);
    expect(readlinkSync(repo.path("CLAUDE.md"))).toBe("AGENTS.md");
    expect(repo.read("AGENTS.md").replace(BLOCK, "BLOCK")).toBe("Be kind.\n\nBLOCK\n");
  });

  test("an AGENTS.md that we create does not hide the user's CLAUDE.md", () => {
    const repo = bare({ "CLAUDE.md": "Be kind.\n" });
    wireIn(repo, ["codex"]);
    expect(repo.read("AGENTS.md")).toContain("instructions are in CLAUDE.md");
  });
});

describe("a file that cannot be changed is named and left untouched", () => {
  test.each<[string, string | Buffer, RegExp]>([
    [".claude/settings.local.json", '{\n  "hooks": {,\n}', /settings\.local\.json:2 /],
    [".claude/settings.local.json", '{ "hooks": [] }', /"hooks" must be an object/],
    [".codex/hooks.json", '{ "hooks": { "Stop": null } }', /"hooks.Stop" must be a list/],
    [".codex/config.toml", "a = 1\n[oops\n", /config\.toml:2 /],
    [".codex/config.toml", '[[mcp_servers]]\ncommand = "serve"\n', /"mcp_servers" must be a table/],
    [".mcp.json", Buffer.from("\uFEFF{}", "utf16le"), /not UTF-8/],
    ["AGENTS.md", "<!-- carryover:begin -->\nMy own text\n", /carryover:end/],
  ])("%s: %s", (file, content, message) => {
    const repo = plain({ [file]: "" });
    writeFileSync(repo.path(file), content);
    const before = snapshot(repo.root)[file];
    expect(wireIn(repo, ["claude-code", "codex"]).problems).toEqual([
      { file: repo.path(file), message: expect.stringMatching(message) },
    ]);
    expect(snapshot(repo.root)[file]).toBe(before);
  });

  test("a folder in a file's place, or a file in a folder's, stops neither init nor uninstall", () => {
    const repo = bare({ ".mcp.json/a": "", ".gemini": "" });
    const before = snapshot(repo.root);
    const { problems } = wireIn(repo, ["claude-code", "gemini"]);
    expect(problems.map(({ file }) => file)).toEqual([repo.path(".mcp.json"), repo.path(".gemini/settings.json")]);
    expect(unwireIn(repo).problems).toEqual([]);
    expect(snapshot(repo.root)).toEqual(before);
  });

  test("no file is created beside one whose name differs only in case", () => {
    const folder = plain({ "agents.md": "Rules\n" });
    const isCaseKept = !existsSync(folder.path("AGENTS.md"));
    expect(wireIn(folder, ["generic"]).problems).toHaveLength(isCaseKept ? 1 : 0);
    expect(snapshot(folder.root)).not.toHaveProperty(["AGENTS.md"]);
  });

  test("no personal file is written when git cannot be told to ignore it", () => {
    const repo = bare();
    repo.write({ ".git/info/exclude": "# carryover:begin\n" });
    expect(wireIn(repo, ["claude-code"]).problems).toHaveLength(1);
    expect(visible(repo)).toEqual([".carryover/config.json", "AGENTS.md"]);
  });

  test("the command fails, and the other hosts are still wired", () => {
    const repo = bare({ ".codex/hooks.json": "{" });
    expect(repo.run(["init", "--host", "codex", "--host", "claude-code"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("hooks.json"),
    });
    expect(wiredHosts(locateProject(repo.root))).toEqual(["claude-code"]);
  });

  test.skipIf(process.platform === "win32")("a link that leaves the repository is not followed", () => {
    const [repo, elsewhere] = [bare(), scratchFolder()];
    symlinkSync(elsewhere, repo.path(".codex"));
    expect(wireIn(repo, ["codex"]).problems).toHaveLength(3);
    expect(snapshot(elsewhere)).toEqual({});
  });
});

test("what the user adds after init survives uninstall, and no key of theirs is ever copied", () => {
  const file = ".claude/settings.local.json";
  const repo = bare();
  repo.write({ [file]: '{"env":{"KEY":"their-own-key"}}' });
  wireIn(repo, ["claude-code"]);
  expect(JSON.stringify(snapshot(repo.path(".git/carryover")))).not.toContain("their-own-key");

  const settings = JSON.parse(repo.read(file));
  const theirs = { type: "command", command: "./lint.sh" };
  settings.hooks.Stop.push({ hooks: [theirs] });
  settings.hooks.PreToolUse[0].hooks.push(theirs);
  const adapted = JSON.stringify({ mcpServers: { carryover: { command: "carryover", args: ["mcp", "--read-only"] } } });
  repo.write({
    [file]: JSON.stringify(settings, null, 2),
    "AGENTS.md": `${repo.read("AGENTS.md")}Be kind.\n`,
    ".mcp.json": adapted,
  });
  unwireIn(repo);
  expect(JSON.parse(repo.read(file))).toEqual({
    env: { KEY: "their-own-key" },
    hooks: { PreToolUse: [{ matcher: expect.stringContaining("Bash"), hooks: [theirs] }], Stop: [{ hooks: [theirs] }] },
  });
  expect(repo.read("AGENTS.md")).toBe("Be kind.\n");
  expect(repo.read(".mcp.json")).toBe(adapted);
});

test("memory outlasts uninstall, unless it is purged", () => {
  const repo = bare();
  const before = snapshot(repo.root);
  wireIn(repo, ["codex"]);
  const records = { ".carryover/memory/shared.md": "Shared", ".git/carryover/memory/personal.md": "Personal" };
  repo.write(records);
  unwireIn(repo);
  expect(Object.keys(records).map((file) => repo.read(file))).toEqual(Object.values(records));
  expect(repo.cli("uninstall", "--purge")).toContain("Deleted .carryover");
  expect(snapshot(repo.root)).toEqual(before);
  expect(existsSync(repo.path(".git/carryover"))).toBe(false);
});
