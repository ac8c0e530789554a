import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { Database } from "../../src/project/sqlite.ts";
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
