import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { report } from "../../src/report/report.ts";
import { startViewer } from "../../src/viewer/server.ts";
import { Session } from "../failures/session.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { briefOf, keep, texts } from "../support/store.ts";
import { clientOf } from "./client.ts";
import { addSkill, playHistory } from "./history.ts";

const FILE = ".carryover/memory/cents.md";
const BY_HAND =
  "\uFEFF---\r\n# Ask finance first.\r\nid: cents\r\nKind: Fact\r\n---\r\n\r\nPrices are in cents\r\n\r\n";

async function view(repo: Scratch) {
  const viewer = await startViewer({ cwd: repo.root });
  onTestFinished(() => viewer.close());
  return clientOf(viewer.url);
}

/** Every record and skill, in the tree and in the clone's own store. */
function markdownFiles(repo: Scratch): Record<string, string> {
  const files = readdirSync(repo.root, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".md"));
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(repo.root, file), "hex")]));
}

test("each change to a record is undone to the byte, the latest first", async () => {
  const repo = createRepo({ [FILE]: BY_HAND });
  const personal = await keep(repo, "I like short commits", { scope: "personal" });
  const { get, post } = await view(repo);
  const changes: [string, object, object?][] = [
    [
      "cents",
      { action: "edit", was: "Prices are in cents", text: "Prices are in $& pence" },
      { text: "Prices are in $& pence" },
    ],
    ["cents", { action: "pin" }, { pinned: true }],
    ["cents", { action: "unpin" }, { pinned: false }],
    ["cents", { action: "archive" }, { state: "archived" }],
    ["cents", { action: "restore" }, { state: "current" }],
    [personal.id, { action: "share" }, { shared: true }],
    [personal.id, { action: "forget" }],
    ["cents", { action: "forget" }],
  ];
  const states = [];
  for (const [id, change, expected] of changes) {
    states.push(markdownFiles(repo));
    await post(`memory/${id}`, change);
    if (expected) expect(await get(`memory/${id}`)).toMatchObject(expected);
  }
  expect(markdownFiles(repo)).toEqual({});
  for (const state of states.reverse()) {
    await post("undo");
    expect(markdownFiles(repo)).toEqual(state);
  }
  expect(await briefOf(repo)).toContain("Prices are in cents");
  await expect(post("undo")).rejects.toThrow("Nothing is left to undo");
});

test("an edit keeps the file's header and line endings, and leaves out secrets", async () => {
  const repo = createRepo({ [FILE]: BY_HAND });
  const { post } = await view(repo);
  await post("memory/cents", {
    action: "edit",
    was: "Prices are in cents",
    text: "Set DB_PASSWORD=hunter2hunter2\nfirst",
  });
  expect(repo.read(FILE)).toMatch(
    /# Ask finance first\.\r\nid: cents\r\nKind: Fact\r\n---\r\n\r\nSet .*\r\nfirst\r\n$/,
  );
  expect(repo.read(FILE)).not.toContain("hunter2");
});

test("a bad edit changes nothing, and no change overwrites someone else's", async () => {
  const repo = createRepo({ [FILE]: BY_HAND });
  const { post } = await view(repo);
  const edit = (text: string, was = "Prices are in cents") => post("memory/cents", { action: "edit", was, text });
  await expect(edit(" \n")).rejects.toThrow("needs some text");
  await expect(edit("word ".repeat(20_000))).rejects.toThrow("at most 64 KB");
  await expect(edit("<<<<<<< ours\na\n>>>>>>> theirs")).rejects.toThrow("conflict markers");
  await expect(edit("Pence", "An older text")).rejects.toThrow("changed while you were editing");
  expect(repo.read(FILE)).toBe(BY_HAND);

  await post("memory/cents", { action: "pin" });
  repo.write({ [FILE]: BY_HAND.replace("in cents", "in yen") });
  await expect(post("undo")).rejects.toThrow("was changed since");
  expect(await texts(repo)).toEqual(["Prices are in yen"]);
});

test("forgotten failures stop warning, and are back after an undo", async () => {
  const repo = createRepo({ "package.json": "{}" });
  playHistory(repo);
  const { get, post } = await view(repo);
  const before = (await get("memory?kind=failure")).records;
  expect(before.map((record: any) => record.shared)).toEqual([false, true]);
  for (const { id } of before) await post(`memory/${id}`, { action: "forget" });
  expect((await get("failures")).matching).toBe(0);
  expect(new Session(repo).before("npm test").deny).toBeUndefined();

  await post("undo");
  await post("undo");
  expect((await get("memory?kind=failure")).records).toEqual(before);
  expect(new Session(repo).before("npm test").deny).toContain("npm run test:unit");
});

test("a skill is approved, edited, retired and brought back, and each step is undone", async () => {
  const repo = createRepo();
  await addSkill(repo, "release", "Tag first.", ["needs a look"]);
  const { get, post } = await view(repo);
  const states: Record<string, string>[] = [];
  const act = async (action: string, more = {}) => {
    states.push(markdownFiles(repo));
    await post("skills/release", { action, ...more });
    return get("skills/release");
  };
  const { status, source } = await act("approve");
  expect(status).toBe("active");
  await expect(post("skills/release", { action: "edit", was: source, text: "No header" })).rejects.toThrow(
    "description",
  );
  const edited = await act("edit", { was: source, text: source.replace("Tag first", "Test first") });
  expect(edited).toMatchObject({ body: "Test first.", authorship: "edited", trust: "untested" });
  expect(edited.history[0].diff).toContain("+Test first.");
  expect((await act("retire")).status).toBe("retired");
  expect(existsSync(repo.path(".agents/skills/release"))).toBe(false);
  expect((await act("approve")).status).toBe("active");
  expect((await act("undo")).body).toBe("Tag first.");
  for (const state of states.reverse()) {
    await post("undo");
    expect(markdownFiles(repo)).toEqual(state);
  }
  expect((await get("skills")).skills).toMatchObject([{ name: "release", status: "pending" }]);
});

test("a skill that a host would refuse is not saved", async () => {
  const repo = createRepo();
  await addSkill(repo, "release", "Tag first.");
  const { get, post } = await view(repo);
  const { source } = await get("skills/release");
  const invalid = {
    "name: release": source.replace('name: "release"', "name: Release Notes"),
    "over 1024": source.replace('description: "', `description: "${"long ".repeat(300)}`),
    "no instructions": source.replace("Tag first.", ""),
  };
  for (const [fault, text] of Object.entries(invalid)) {
    await expect(post("skills/release", { action: "edit", was: source, text })).rejects.toThrow(fault);
  }
  expect((await get("skills/release")).source).toBe(source);
});

test("accepting a revision keeps what the person changed", async () => {
  const repo = createRepo();
  await addSkill(repo, "release", "- Tag.\n- Build.\n- Publish.\n- Announce.");
  const { get, post } = await view(repo);
  const { source: was } = await get("skills/release");
  const text = was.replace("- Tag.", "- Tag, signed.").replace("- Announce.", "- Ask Dana.");
  await post("skills/release", { action: "edit", was, text });
  await addSkill(repo, "release", "- Tag it.\n- Build twice.\n- Publish.\n- Announce.\n- Close the milestone.");
  expect((await get("skills/release")).revision.diff).not.toMatch(/^-.*(?:signed|Dana)/m);
  await post("skills/release", { action: "approve" });
  expect(await get("skills/release")).toMatchObject({
    body: "- Tag, signed.\n- Build twice.\n- Publish.\n- Ask Dana.\n- Close the milestone.",
    authorship: "edited",
  });
});

test("forgetting says which older version holds again", async () => {
  const repo = createRepo();
  const older = await keep(repo, "We deploy on Mondays");
  const newer = await keep(repo, "We deploy on Fridays", { supersedes: older.id });
  const { post } = await view(repo);
  const { message } = await post(`memory/${newer.id}`, { action: "forget" });
  expect(message).toContain("holds again: We deploy on Mondays");
});

test("a waiting revision is shown as a diff, and refusing it keeps the skill", async () => {
  const repo = createRepo();
  await addSkill(repo, "release", "Tag first.");
  await addSkill(repo, "release", "Tag last.", ["needs a look"]);
  const { get, post } = await view(repo);
  expect((await get("skills/release")).revision.diff).toContain("+Tag last.");
  expect((await post("skills/release", { action: "retire" })).message).toBe("Refused the change to release");
  expect((await get("skills")).skills).toMatchObject([{ status: "active" }]);
});

test("a remark that a brief quotes is forgotten, and is quoted again after an undo", async () => {
  const repo = createRepo();
  const text = "By the way, invoice numbers are stored as strings in the ledger.";
  const at = new Date().toISOString();
  new Session(repo).send([
    { kind: "prompt", at, text },
    { kind: "turn-end", at },
  ]);
  const { get, post } = await view(repo);
  const quoted = async () =>
    (await get("now?task=add+invoice+numbers+to+the+ledger")).kept.filter((line: any) => line.link?.page === "remarks");
  const [{ link }] = await quoted();
  const listed = await get(`remarks?q=${link.id}`);
  expect(listed.remarks).toMatchObject([{ text: expect.stringContaining("invoice numbers") }]);
  await post(`remarks/${link.id}`, { action: "forget" });
  expect(await quoted()).toEqual([]);
  await post("undo");
  expect(await quoted()).toHaveLength(1);
  expect(await get("remarks")).toEqual(listed);
});

test("a remark is shown with what it answered, and can be kept as a record", async () => {
  const repo = createRepo();
  const at = new Date().toISOString();
  new Session(repo).send([
    { kind: "prompt", at, text: "Add an export of the ledger" },
    { kind: "turn-end", at, text: "The export is written. It has amounts in dollars." },
    { kind: "prompt", at, text: "Finance wants those in cents" },
  ]);
  const { get, post } = await view(repo);
  const [{ id, answers }] = (await get("remarks?q=finance")).remarks;
  expect(answers).toBe("The export is written. It has amounts in dollars.");
  await post(`remarks/${id}`, { action: "keep" });
  const [{ record }] = (await get("remarks?q=finance")).remarks;
  expect(await get(`memory/${record}`)).toMatchObject({ text: "Finance wants those in cents", basis: "user" });
  await post("undo");
  expect(await texts(repo)).toEqual([]);
});

test("twins are one row, and a correction leaves none of them saying the old thing", async () => {
  const twin = (id: string) => `---\nid: ${id}\nkind: fact\nbasis: claimed\n---\nPrices are in cents\n`;
  const repo = createRepo({ ".carryover/memory/a.md": twin("ours"), ".carryover/memory/b.md": twin("theirs") });
  const before = markdownFiles(repo);
  const { get, post } = await view(repo);
  expect((await get("memory")).records).toHaveLength(1);
  await post("memory/ours", { action: "archive" });
  expect(await briefOf(repo)).not.toContain("cents");
  await post("undo");
  await post("memory/ours", { action: "edit", was: "Prices are in cents", text: "Prices are in pence" });
  expect(await briefOf(repo)).not.toContain("cents");
  expect((await get("memory")).records).toMatchObject([{ text: "Prices are in pence", basis: "user" }]);
  await post("undo");
  expect(markdownFiles(repo)).toEqual(before);
});

test("a stale record is current again once it is confirmed or corrected", async () => {
  const repo = createRepo({ "a.ts": "1", "b.ts": "1" });
  const { id } = await keep(repo, "Tax is rounded down", { paths: ["a.ts", "b.ts"] });
  const { get, post } = await view(repo);
  expect((await get(`memory/${id}`)).actions).not.toContain("confirm");
  const changes = [{ action: "confirm" }, { action: "edit", was: "Tax is rounded down", text: "Tax is rounded up" }];
  for (const change of changes) {
    repo.write({ "b.ts": change.action });
    expect((await get(`memory/${id}`)).state).toBe("stale");
    await post(`memory/${id}`, change);
    expect((await get(`memory/${id}`)).state).toBe("current");
  }
});

test("a failure's page and the report follow what a person did to its record", async () => {
  const repo = createRepo({ "package.json": "{}" });
  playHistory(repo);
  const { get, post } = await view(repo);
  const [{ id, text: was }] = (await get("memory")).records;
  const { failure } = await get(`memory/${id}`);
  await post(`memory/${id}`, { action: "edit", was, text: "Run `make check`" });
  expect(await get(`failures/${failure}`)).toMatchObject({ reworded: "Run `make check`", setAside: false });
  expect((await withStore(repo.root, report)).learned.failures).toMatchObject([{ text: "Run `make check`" }]);
  await post(`memory/${id}`, { action: "archive" });
  expect((await get(`failures/${failure}`)).setAside).toBe(true);
});

test("an edit rewrites only this user's own home, and says when it left a secret out", async () => {
  const repo = createRepo({ [FILE]: BY_HAND });
  const text = `Copy ${homedir()}/out to /home/deploy/uploads with DB_PASSWORD=bluefin`;
  const made = await (await view(repo)).post("memory/cents", { action: "edit", was: "Prices are in cents", text });
  expect(repo.read(FILE)).toContain("Copy ~/out to /home/deploy/uploads with DB_PASSWORD=[redacted]");
  expect(JSON.stringify(made)).toContain("looked like a secret");
});
