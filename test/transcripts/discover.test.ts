import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../../src/project/sqlite.ts";
import { findMemoryFolders } from "../../src/transcripts/claude-folders.ts";
import { journals } from "../support/journals.ts";
import { createRepo, Scratch } from "../support/scratch.ts";
import { importInto, journalled, outline, STORY } from "./support.ts";
import {
  AIDER_STORY,
  claudeStory,
  codexStory,
  copilotStory,
  cursorStory,
  geminiStory,
  jsonLines,
  openCodeStory,
  piStory,
} from "./writers.ts";

const dashed = (path: string): string => path.replace(/[^a-z0-9]/gi, "-");

/** A database with both of OpenCode's layouts, and a table that must never be read. */
function openCodeDatabase(file: string): Database {
  mkdirSync(dirname(file), { recursive: true });
  const db = new Database(file);
  db.exec(`create table session(id, parent_id, directory, time_created); create table session_v2(id, parent_id, directory, time_created);
    create table message(id, session_id, time_created, data); create table part(id, message_id, session_id, time_updated, data);
    create table session_message(session_id, type, seq, time_updated, data);
    create view credential as select abs(-9223372036854775807 - 1) fails_when_read`);
  return db;
}

function addOpenCodeSession(db: Database, id: string, cwd: string): void {
  db.run("insert into session values (?, null, ?, 1)", id, cwd);
  for (const [number, { info, parts }] of openCodeStory(id, cwd).messages.entries()) {
    db.run("insert into message values (?, ?, ?, ?)", `${id}${number}`, id, number, JSON.stringify(info));
    for (const [index, part] of parts.entries())
      db.run("insert into part values (?, ?, ?, 1, ?)", index, `${id}${number}`, id, JSON.stringify(part));
  }
}

test("finds this repository's sessions for every host, in subfolders and worktrees, and no other's", () => {
  const repo = createRepo({ "web/index.js": "" });
  const worktree = join(dirname(repo.root), "feature");
  repo.git("worktree", "add", "-q", worktree);
  repo.git("init", "-q", "vendor");
  const places = {
    root: repo.root,
    subfolder: repo.path("web"),
    worktree,
    sibling: `${repo.root}-two`,
    nested: repo.path("vendor"),
  };
  const home = new Scratch(repo.home, "");
  const db = openCodeDatabase(home.path(".local/share/opencode/opencode.db"));
  for (const [index, [id, cwd]] of Object.entries(places).entries()) {
    const hash = createHash("sha256").update(cwd).digest("hex");
    // Calls with the same ids at the same time would be a fork's copies.
    const own = (text: string): string =>
      text.replace(/"c(\d)"/g, `"${id}$1"`).replaceAll("2026-03-04", `2026-03-1${index}`);
    home.write({
      [`.claude/projects/${dashed(cwd)}/${id}.jsonl`]: own(claudeStory(id, cwd).text),
      [`.claude/projects/${dashed(cwd)}/memory/MEMORY.md`]: `Seen in the ${id}.`,
      [`.codex/${index % 2 ? "sessions/2026/03/04" : "archived_sessions"}/rollout-${id}.jsonl`]: own(
        jsonLines(codexStory(id, cwd)),
      ),
      [`.copilot/session-state/${id}/events.jsonl`]: jsonLines(copilotStory(id, cwd)),
      [`.gemini/tmp/${id}/.project_root`]: cwd,
      [`.gemini/tmp/${id}/chats/session.jsonl`]: jsonLines(geminiStory(id, cwd, hash)),
      [`.cursor/projects/${dashed(cwd).slice(1)}/agent-transcripts/${id}/${id}.jsonl`]: jsonLines(cursorStory(cwd)),
      [`.pi/agent/sessions/-${dashed(cwd)}--/${id}.jsonl`]: own(jsonLines(piStory(id, cwd))),
    });
    addOpenCodeSession(db, id, cwd);
  }
  db.close();
  repo.write({ ".aider.chat.history.md": AIDER_STORY });

  const report = repo.json("import");
  const hosts = ["claude-code", "codex", "copilot", "cursor", "gemini", "opencode", "pi"];
  const expected = hosts.flatMap((host) => ["root", "subfolder", "worktree"].map((id) => `${host}-${id}`));
  const sessions = repo.json("log").sessions.map(({ session }: { session: string }) => session);
  expect(sessions.sort()).toEqual(["aider-2026-03-04-090000", ...expected]);
  expect(report.skipped).toEqual([]);
  expect(report.migrated).toHaveLength(3);
  const edited = new Set(journalled(repo).flatMap((event) => (event.kind === "edit" ? event.paths : [])));
  expect([...edited].sort()).toEqual(["src/cart.js", "web/src/cart.js"]);
});

test("a worktree that Codex has removed is known by its commit or its remote", () => {
  const repo = createRepo();
  repo.git("remote", "add", "origin", "git@example.com:shop.git");
  const checkouts = {
    commit: { commit_hash: repo.git("rev-parse", "HEAD").trim() },
    remote: { commit_hash: "1".repeat(40), repository_url: "git@example.com:shop.git" },
    other: { commit_hash: "2".repeat(40), repository_url: "git@example.com:other/shop.git" },
  };
  for (const [id, git] of Object.entries(checkouts)) {
    const [header, ...rest] = codexStory(id, join(repo.home, ".codex/worktrees", id, "shop/web")) as any[];
    const text = jsonLines([{ ...header, payload: { ...header.payload, git } }, ...rest]);
    new Scratch(repo.home, "").write({ [`.codex/sessions/${id}.jsonl`]: text.replace(/"c(\d)"/g, `"${id}$1"`) });
  }
  expect(repo.json("import").files.map(({ path }: any) => basename(path))).toEqual(["commit.jsonl", "remote.jsonl"]);
  expect(journalled(repo)).toContainEqual(expect.objectContaining({ kind: "edit", paths: ["web/src/cart.js"] }));
});

test("follows a host's variable to its folder, and says so when there is nothing", () => {
  const repo = createRepo();
  new Scratch(repo.home, "").write({ "elsewhere/sessions/rollout.jsonl": jsonLines(codexStory("s1", repo.root)) });
  expect(repo.cli("import")).toContain("Found no past sessions");
  repo.run(["import"], { env: { CODEX_HOME: join(repo.home, "elsewhere") } });
  expect(outline(journalled(repo))).toEqual(STORY);
});

test("OpenCode's database is left as it was, and a grown session with its subagent is read again", async () => {
  const repo = createRepo();
  const file = join(repo.home, "opencode.db");
  const db = openCodeDatabase(file);
  const add = (session: string, type: string, seq: number, data: object): number =>
    db.run(
      "insert into session_message values (?, ?, ?, ?, ?)",
      session,
      type,
      seq,
      seq,
      JSON.stringify({ time: { created: seq * 1e12 }, ...data }),
    );
  const shell = (id: string, exit: number): object => ({
    content: [
      {
        type: "tool",
        id,
        name: "shell",
        state: { status: "completed", input: { command: "make" }, content: [], metadata: { exit } },
      },
    ],
  });
  db.run("insert into session_v2 values ('top', null, ?1, 1), ('sub', 'top', ?1, 1)", repo.root);
  add("top", "user", 1, { text: "Build it." });
  add("top", "assistant", 2, shell("a", 2));
  await importInto(repo, [file]);
  add("sub", "user", 3, { text: "Try again." });
  add("sub", "assistant", 4, shell("b", 1));
  add("top", "assistant", 5, shell("c", 0));
  db.close();
  const before = readFileSync(file);
  expect((await importInto(repo, [file])).files).toMatchObject([
    { format: "opencode", commands: 3, errored: 2, prompts: 1 },
  ]);
  expect(journals(repo).map(({ events }) => outline(events))).toEqual([
    ["prompt Build it.", "make -> error", "sub: make -> error", "make -> ok"],
  ]);
  expect(readFileSync(file).equals(before)).toBe(true);
});

/** A home with Claude Code's auto-memory in a folder of that name, and a session from each of the places. */
function withMemory(repo: Scratch, name: string, text: string, places: string[] = []): void {
  new Scratch(repo.home, "").write({
    [`.claude/projects/${name}/memory/MEMORY.md`]: text,
    ...Object.fromEntries(
      places.map((cwd, id) => [`.claude/projects/${name}/s${id}.jsonl`, claudeStory(`s${id}`, cwd).text]),
    ),
  });
}

const migrated = (repo: Scratch): string[] => repo.json("import").migrated.map(({ path }: { path: string }) => path);

test("a sibling whose name differs only in another script is another project", () => {
  const repo = createRepo({}, { name: "商店" });
  const bank = join(dirname(repo.root), "银行系统");
  mkdirSync(bank);
  withMemory(repo, dashed(repo.root), "Ours");
  withMemory(repo, dashed(bank), "Theirs");
  const cursorFolder = `.cursor/projects/${dashed(dirname(repo.root)).slice(1)}/agent-transcripts`;
  new Scratch(repo.home, "").write({
    [`${cursorFolder}/ours/ours.jsonl`]: jsonLines(cursorStory(repo.root)),
    [`${cursorFolder}/theirs/theirs.jsonl`]: jsonLines(cursorStory(bank)),
  });
  expect(migrated(repo)).toEqual([join(repo.home, ".claude/projects", dashed(repo.root), "memory")]);
  expect(repo.json("log").sessions).toMatchObject([{ session: "cursor-ours" }]);
});

test.each([
  ["商店", "银行", [], 0, 1],
  ["商店", "银行", ["银行"], 0, 0],
  ["商店", "银行", ["商店", "银行"], 0, 1],
  ["商店", "银行", ["商店"], 1, 0],
  ["shop", "Shop", [], 0, 0],
])("the memory that %s may share with %s goes by its transcripts, from %j", (name, sibling, places, taken, named) => {
  const repo = createRepo({}, { name });
  const beside = (folder: string) => join(dirname(repo.root), folder);
  mkdirSync(beside(sibling), { recursive: true });
  withMemory(repo, dashed(beside(sibling)), "A note", places.map(beside));
  const report = JSON.parse(repo.run(["import", "--json"]).stdout);
  expect([report.migrated.length, report.skipped.length]).toEqual([taken, named]);
});

test("finds the memory of a long path, of a folder under any name, and in autoMemoryDirectory", () => {
  const long = `/srv/${"long".repeat(55)}é`;
  const name = `${dashed(long).slice(0, 200)}-mtft5q`;
  withMemory(new Scratch("", homedir()), name, "Long");
  expect(findMemoryFolders([long])).toMatchObject([{ cwd: long }]);
  expect(findMemoryFolders([`${long}s`])).toEqual([]);

  const repo = createRepo({ ".claude/settings.local.json": '{ "autoMemoryDirectory": "~/notes" }' });
  withMemory(repo, "any-name", "Named", [repo.root]);
  new Scratch(repo.home, "").write({ "notes/MEMORY.md": "Chosen" });
  expect(migrated(repo)).toEqual([".claude/projects/any-name/memory", "notes"].map((path) => join(repo.home, path)));
});

test("a clone's settings do not bring in another project's memory", () => {
  const repo = createRepo({ ".claude/settings.json": '{ "autoMemoryDirectory": "~/bank" }' });
  new Scratch(repo.home, "").write({ "bank/MEMORY.md": "Theirs" });
  expect(JSON.parse(repo.run(["import", "--json"]).stdout)).toMatchObject({
    migrated: [],
    skipped: [{ reason: expect.stringContaining("Committed settings name it") }],
  });
});
