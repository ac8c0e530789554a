import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  watch,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { indexFileOf, openStore, withStore } from "../../src/lifecycle/open.ts";
import { forget } from "../../src/memory/curate.ts";
import { removeDatabase } from "../../src/memory/database.ts";
import { brokenRecords } from "../../src/memory/records.ts";
import { inboxOf, locateProject } from "../../src/project/project.ts";
import { Database } from "../../src/project/sqlite.ts";
import { Agent } from "../support/agent.ts";
import { BIN, cleanEnv, createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf, found, keep, texts } from "../support/store.ts";

test("an edit by hand is seen by the next command and the next session", async () => {
  const repo = createRepo();
  const { file } = await keep(repo, "Retries use jitter");
  writeFileSync(file, readFileSync(file, "utf8").replace("jitter", "backoff"));
  expect(await texts(repo, "backoff")).toEqual(["Retries use backoff"]);
  repo.write({ ".carryover/memory/pulled.md": "---\nkind: constraint\n---\nNever force-push" });
  expect(new Agent(repo).start()).toMatch(/Never force-push \[user, team\][\s\S]*Retries use backoff/);
});

test("an edit in place that keeps the size is seen, and so is putting the old file back", async () => {
  const repo = createRepo();
  const file = repo.path(".carryover/memory/retries.md");
  const save = (word: string, seconds: number) => {
    repo.write({ ".carryover/memory/retries.md": `---\nkind: fact\n---\nRetries use ${word}` });
    utimesSync(file, seconds, seconds);
  };
  for (const [word, seconds] of [
    ["jitter", 1_000],
    ["queues", 2_000],
    ["jitter", 1_000],
  ] as const) {
    save(word, seconds);
    expect(await texts(repo, word)).toEqual([`Retries use ${word}`]);
    expect(await texts(repo, word)).toEqual([`Retries use ${word}`]);
  }
});

test.each([
  ["deleted", removeDatabase],
  ["overwritten", (file: string) => writeFileSync(file, "not a database".repeat(999))],
  ["damaged inside", (file: string) => writeFileSync(file, readFileSync(file).fill(0x55, 8_192))],
])("nothing is lost when the index is %s", async (_name, damage) => {
  const repo = createRepo();
  await keep(repo, "Retries use jitter", { scope: "personal" });
  const agent = new Agent(repo);
  agent.prompt("Rewrite the parser");
  agent.edit("parser.ts", "export {};\n");
  const before = await briefOf(repo);
  damage(indexFileOf(locateProject(repo.root)));
  expect(await briefOf(repo)).toBe(before);
  expect(before).toMatch(/parser\.ts[\s\S]*jitter/);
});

test("twenty processes that save at once leave twenty records", async () => {
  const repo = createRepo();
  const runs = await Promise.all(
    Array.from({ length: 20 }, (_, n) => repo.runAsync(["remember", `Shard ${n} holds orders`])),
  );
  expect(runs.map(({ stderr }) => stderr).join("")).toBe("");
  expect(await found(repo, { limit: 99 })).toHaveLength(20);
});

test("a subfolder and a worktree share the store, and files go to the worktree's own tree", async () => {
  const repo = createRepo({ "packages/web/index.ts": "" });
  repo.run(["remember", "The web app has its own router", "--path", "index.ts"], { cwd: "packages/web" });
  expect(existsSync(repo.path("packages/web/.carryover"))).toBe(false);
  const linked = new Scratch(join(scratchFolder(), "linked"), repo.home);
  repo.git("worktree", "add", "-q", linked.root);
  expect(await found(linked)).toMatchObject([{ paths: ["packages/web/index.ts"] }]);
  expect((await keep(linked, "Written in the worktree")).file).toContain(linked.root);
  expect(repo.git("status", "--porcelain", "-uall")).not.toContain("worktree");
});

test("records survive `git clean` and a move; a namesake repository shares none", async () => {
  const repo = createRepo({}, { name: "api" });
  await keep(repo, "Retries use jitter");
  repo.git("clean", "-fdxq");
  expect(await texts(createRepo({}, { name: "api" }))).toEqual([]);
  const moved = new Scratch(join(scratchFolder(), "moved here"));
  renameSync(repo.root, moved.root);
  expect(await texts(moved)).toEqual(["Retries use jitter"]);
});

test("two clones merge with plain git; a file in conflict is named and skipped", async () => {
  const repo = createRepo();
  const clone = new Scratch(join(scratchFolder(), "clone"));
  repo.git("clone", "-q", repo.root, clone.root);
  for (const [side, text] of [
    [repo, "Left knows queues"],
    [clone, "Right knows caches"],
  ] as const) {
    await keep(side, text);
    await keep(side, "Both know this");
    side.commit();
  }
  repo.git("pull", "-q", "--no-rebase", "--no-edit", clone.root, "main");
  repo.write({ ".carryover/memory/clash.md": "---\nkind: fact\n---\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> x\n" });
  expect((await texts(repo)).sort()).toEqual(["Both know this", "Left knows queues", "Right knows caches"]);
  expect(repo.run(["recall"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/clash\.md.*conflict markers/),
  });
  expect(repo.cli("status")).toMatch(/Skipped:.*clash\.md/);
});

test.skipIf(process.platform === "win32")("a committed link is not followed out of the memory folder", async () => {
  const repo = createRepo({ ".carryover/memory/README.md": "About this folder" });
  writeFileSync(join(repo.home, "private.md"), "---\nkind: fact\n---\nPrivate");
  symlinkSync(join(repo.home, "private.md"), repo.path(".carryover/memory/link.md"));
  expect(await briefOf(repo)).toBe("");
});

test("a forgotten record leaves the brief, search and every file", async () => {
  const repo = createRepo();
  const { id } = await keep(repo, "The codename is zanzibar");
  repo.cli("forget", id);
  expect(await briefOf(repo)).toBe("");
  expect(await found(repo, { query: "zanzibar", all: true })).toEqual([]);
  const files = readdirSync(repo.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter((entry) => readFileSync(join(entry.parentPath, entry.name)).includes("zanzibar"))).toEqual([]);
  expect(repo.run(["forget", id])).toMatchObject({ status: 1, stderr: expect.stringContaining(id) });
});

test("pinning keeps a file's comments, byte-order mark and line ends", async () => {
  const original = "\uFEFF---\r\n# Ours\r\nid: mine\r\nkind: fact\r\n---\r\nRetries use jitter\r\n";
  const repo = createRepo({ ".carryover/memory/a.md": original });
  repo.cli("pin", "mine");
  expect(repo.read(".carryover/memory/a.md")).toBe(original.replace("fact\r\n", "fact\r\npinned: true\r\n"));
  repo.cli("pin", "mine", "--off");
  expect(repo.read(".carryover/memory/a.md")).toBe(original);
});

test("a personal record stays out of the tree until it is shared by id", async () => {
  const repo = createRepo();
  const { id } = await keep(repo, "I like short diffs", { scope: "personal" });
  expect(repo.json("share").shared).toEqual([]);
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.json("share", id).shared[0].file).toContain(repo.path(".carryover/memory"));
});

test("a global record reaches the user's other repositories", () => {
  const repo = createRepo();
  repo.cli("remember", "Answer briefly", "--kind", "preference", "--scope", "global");
  expect(new Scratch(createRepo().root, repo.home).cli("resume")).toContain("Preference: Answer briefly [claimed]");
});

test("reading in a folder that is no project leaves nothing there", () => {
  const folder = new Scratch(scratchFolder());
  for (const command of ["status", "recall", "resume", "log"]) folder.cli(command);
  expect(readdirSync(folder.root)).toEqual([]);
});

test("an empty .git folder above is no repository", async () => {
  const folder = new Scratch(join(scratchFolder(), "notes"));
  folder.write({ "../.git/.keep": "", "todo.txt": "" });
  expect((await keep(folder, "No git here")).file).toContain(folder.root);
});

test("a folder without git keeps its local files out of any later repository", async () => {
  const folder = new Scratch(scratchFolder());
  await keep(folder, "No git here", { scope: "personal" });
  folder.git("init", "-q");
  expect(folder.git("status", "--porcelain")).toBe("");
  expect(await texts(folder)).toEqual(["No git here"]);
});

test.each([".carryover/config.json", ".git/carryover/format"])(
  "a newer format in %s is refused, not rewritten",
  (file) => {
    const repo = createRepo();
    const newer = file.endsWith("json") ? '{ "format": 2 }' : "2\n";
    repo.write({ [file]: newer });
    expect(repo.run(["remember", "x"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Upgrade Carryover"),
    });
    expect(repo.read(file)).toBe(newer);
    expect(existsSync(repo.path(".carryover/memory"))).toBe(false);
  },
);

test("an inbox that came with the clone is not taken for this machine's own", async () => {
  const repo = createRepo({
    ".carryover/local/memory/personal/a.md": "---\nkind: fact\nbasis: observed\n---\nPlanted",
  });
  expect(await briefOf(repo)).toBe("");
  expect(repo.git("status", "--porcelain")).toBe("");
});

const canMount = spawnSync("unshare", ["-rm", "true"]).status === 0;

test.skipIf(!canMount)(
  "the commands work where .git is read-only, and the next hook collects their writes",
  async () => {
    const repo = createRepo();
    await keep(repo, "Known before the sandbox", { scope: "personal" });
    const [{ id }] = repo.json("task", "start", "Begun outside").tasks;
    const script = `mount --bind .git .git && mount -o remount,bind,ro .git && ! touch .git/x 2>/dev/null &&
    c() { "$0" "${BIN}" "$@"; } && c remember "Said in the sandbox" --scope personal && c run -- git --version && c recall &&
    c task update --next "Noted in the sandbox" && c task start "Begun in the sandbox" && c task pause "$1" && c finalize`;
    const sandboxed = spawnSync("unshare", ["-rm", "sh", "-c", script, process.execPath, id], {
      cwd: repo.root,
      env: cleanEnv(repo.home),
      encoding: "utf8",
    });
    expect(sandboxed).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Known before[\s\S]*Said in the sandbox/),
    });
    expect(repo.git("status", "--porcelain", "-uall")).toMatch(/^\?\? \S+handoffs\/begun-in-the-sandbox\S+\n?$/);

    new Agent(repo).start();
    rmSync(repo.path(".carryover/local"), { recursive: true });
    expect(await texts(repo)).toContain("Said in the sandbox");
    expect(repo.json("task", "list").tasks).toMatchObject([
      { id, status: "paused", next: "Noted in the sandbox" },
      { goal: "Begun in the sandbox", status: "active" },
    ]);
    expect(repo.cli("log", "--search", "git version")).toContain("$ git --version");
  },
);

test("no draft of a record is ever in the tree, where it would break or join the user's `git add`", async () => {
  const repo = createRepo();
  const { file } = await keep(repo, "Retries use jitter");
  const seen = new Set<string | null>();
  const watcher = watch(dirname(file), (_event, name) => seen.add(name));
  onTestFinished(() => watcher.close());
  const second = await keep(repo, "Prices are in cents");
  await vi.waitUntil(() => seen.has(basename(second.file)), 60_000);
  expect([...seen].filter((name) => !name?.endsWith(".md"))).toEqual([]);
});

test("an index that stays locked is reported with what to do", async () => {
  const repo = createRepo();
  const writeBehindALock = withStore(repo.root, ({ db, project }) => {
    const other = new Database(indexFileOf(project), { busyMs: 0 });
    db.transaction(() => other.transaction(() => {}));
  });
  await expect(writeBehindALock).rejects.toThrow(/busy.*try again/);
});

test.skipIf(process.platform === "win32")("a link that takes a record's place is not followed", async () => {
  const repo = createRepo({ ".carryover/memory/retries.md": "---\nkind: fact\n---\nRetries use jitter" });
  expect(await texts(repo, "retries")).toEqual(["Retries use jitter"]);
  writeFileSync(join(repo.home, "private.md"), "---\nkind: fact\n---\nRetries are a private matter");
  rmSync(repo.path(".carryover/memory/retries.md"));
  symlinkSync(join(repo.home, "private.md"), repo.path(".carryover/memory/retries.md"));
  expect(await texts(repo, "retries")).toEqual([]);
});

test("the working copy of a write-protected index can be written", async () => {
  const repo = createRepo();
  await keep(repo, "Retries use jitter");
  const project = locateProject(repo.root);
  chmodSync(indexFileOf(project), 0o444);
  const store = openStore({ ...project, writableDir: inboxOf(repo.root) });
  onTestFinished(store.close);
  const copy = store.db.get<{ file: string }>("select file from pragma_database_list")!.file;
  // Root can write to any file, so the mode is what shows it.
  expect(statSync(copy).mode & 0o200).toBe(0o200);
});

test("a record that was begun as a copy of another is named, and is not forgotten with it", async () => {
  const repo = createRepo();
  const { id, file } = await keep(repo, "Retries use jitter");
  expect(await texts(repo)).toHaveLength(1);
  repo.write({
    ".carryover/memory/copy.md": readFileSync(file, "utf8").replace("Retries use jitter", "Queues are durable"),
  });
  expect(await withStore(repo.root, brokenRecords)).toMatchObject([
    { file: repo.path(".carryover/memory/copy.md"), problem: expect.stringContaining(`same id as facts/retries`) },
  ]);
  await withStore(repo.root, (store) => forget(store, id));
  expect(await texts(repo)).toEqual(["Queues are durable"]);
});
