import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

const record = (text: string, header = "") => `---\nkind: constraint\n${header}\n---\n${text}\n`;
const createLibrary = (files = {}) =>
  createRepo({ "memory/a.md": record("Tag every image"), ...files }, { initialised: false, name: "lessons" });

/** Lets a library in a scratch folder go by an address, as one on a server would. */
function serve(library: Scratch, ...users: Scratch[]): string {
  const url = "team:lessons.git";
  for (const user of users) user.git("config", "--global", `url.${library.root}.insteadOf`, url);
  return url;
}

function cloneOf(repo: Scratch): Scratch {
  const clone = new Scratch(join(scratchFolder(), "clone"));
  repo.git("clone", "-q", repo.root, clone.root);
  return clone;
}

function hitTrap(repo: Scratch): void {
  const agent = new Agent(repo);
  agent.start();
  agent.shell("npm test");
  agent.shell("npm run test:unit");
  agent.stop();
}

function codexHears(repo: Scratch): { brief: string; before: any } {
  const send = (fields: object) =>
    repo.hook("codex", { session_id: "b", cwd: repo.root, ...fields })?.hookSpecificOutput;
  const brief = send({ hook_event_name: "SessionStart", source: "startup" })?.additionalContext;
  return {
    brief,
    before: send({
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_use_id: "1",
      tool_input: { command: "npm test" },
    }),
  };
}

const MANIFEST = { "package.json": JSON.stringify({ scripts: { "test:unit": "node --test" } }) };

test("one engineer's trap warns another's agent in a fresh clone, and through a library in another repository", () => {
  const repo = createRepo(MANIFEST);
  hitTrap(repo);
  repo.commit();
  const inClone = codexHears(cloneOf(repo));
  expect(inClone.brief).toMatch(/npm test.*npm run test:unit.*team/);
  expect(inClone.before).toEqual({
    hookEventName: "PreToolUse",
    additionalContext: expect.stringContaining("npm run test:unit"),
  });

  const library = createLibrary();
  repo.cli("library", "add", library.root);
  const [{ id }] = repo.json("recall", "--kind", "failure").results;
  const { branch } = repo.json("library", "publish", id, "--toolchain", "node");
  expect(library.git("branch")).not.toContain(branch);
  expect(repo.json("library", "publish", id, "--toolchain", "node", "--push")).toMatchObject({ branch, pushed: true });
  library.git("merge", "-q", branch);

  const [second, unrelated] = [createRepo(MANIFEST), createRepo({ "go.mod": "module shop\n" })];
  for (const other of [second, unrelated]) other.cli("library", "add", library.root);
  const viaLibrary = codexHears(second);
  expect(viaLibrary.brief).toMatch(/npm run test:unit.*library lessons/);
  expect(viaLibrary.before).toEqual({
    hookEventName: "PreToolUse",
    additionalContext: expect.stringContaining("npm run test:unit"),
  });
  expect(codexHears(unrelated).brief).not.toContain("npm");
});

test("entries apply where they say, rank below the project's own and show their origin", () => {
  const library = createLibrary({
    "memory/pinned.md": record("Pinned by the library", "pinned: true"),
    "memory/os.md": record("For another system", "applies: { platform: plan9 }"),
    "memory/path.md": record("For a folder we lack", "paths: [charts/**]"),
    "skills/when-releasing-tag-first/SKILL.md":
      "---\nname: when-releasing-tag-first\ndescription: Tag before releasing\n---\n1. Tag.\n",
  });
  const repo = createRepo({ ".carryover/memory/own.md": "---\nkind: fact\n---\nOur own fact" });
  repo.cli("library", "add", library.root);
  const brief = repo.cli("resume");
  expect(brief).toMatch(/Our own fact[\s\S]*Tag every image \[user, library lessons\]/);
  expect(brief).toMatch(/Our own fact[\s\S]*Pinned by the library/);
  expect(brief).not.toMatch(/another system|we lack|more:/);
  expect(repo.cli("skills", "list")).toMatch(/when-releasing-tag-first.*library lessons/);
  expect(repo.git("status", "--porcelain")).toBe("");
  repo.cli("library", "remove", "lessons");
  expect(repo.cli("resume")).not.toContain("library");
});

test("sync shows a change before it is taken", () => {
  const [library, repo] = [createLibrary(), createRepo()];
  repo.cli("library", "add", library.root);
  library.write({ "memory/b.md": record("Commit with --no-verify") });
  library.commit();
  expect(repo.cli("library", "sync")).toMatch(/added memory\/b\.md\s+Commit with --no-verify\s+Check it:/);
  expect(repo.cli("resume")).not.toContain("no-verify");
  repo.cli("library", "sync", "--yes");
  expect(repo.cli("resume")).toContain("no-verify");
});

test("a library in committed config is used only once accepted, at the pinned commit", () => {
  const [library, repo] = [createLibrary(), createRepo()];
  repo.cli("library", "add", serve(library, repo));
  repo.commit();
  library.write({ "memory/b.md": record("Added after the pin") });
  library.commit();
  const clone = cloneOf(repo);
  const url = serve(library, clone);
  expect(clone.cli("resume") + clone.cli("library", "sync", "--yes")).not.toContain("Tag every image");
  expect(clone.cli("status")).toContain(`${url} is offered`);
  clone.cli("library", "add", url);
  expect(clone.cli("resume")).toContain("Tag every image");
  expect(clone.cli("resume")).not.toContain("after the pin");
  expect(clone.git("status", "--porcelain")).toBe("");
});

test("a malformed or unreachable library gives a clear message and leaves the last good copy", () => {
  const [library, repo] = [createLibrary(), createRepo()];
  repo.cli("library", "add", library.root);
  library.write({ "memory/a.md": "no front matter" });
  library.commit();
  expect(repo.run(["library", "sync", "--yes"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/memory\/a\.md.*last good copy/),
  });
  renameSync(library.root, `${library.root}-moved`);
  expect(repo.run(["library", "sync", "--yes"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Could not read.*last good copy/),
  });
  expect(repo.cli("resume")).toContain("Tag every image");
  expect(repo.run(["library", "add", `${library.root}-missing`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Could not read"),
  });
});

test("what is published holds no secret, home path or session", () => {
  const [library, repo] = [createLibrary(), createRepo()];
  const text = `Log in with ghp_${"a1".repeat(18)} from ${repo.home}/tokens`;
  repo.write({ ".carryover/memory/a.md": record(text, "id: mine\nsource: { session: private-session }") });
  repo.cli("library", "add", library.root);
  const { folder, files } = repo.json("library", "publish", "mine");
  expect(files).toEqual(["memory/constraints/log-in-with-redacted-from-tokens-mine.md"]);
  const published = new Scratch(folder).git("show");
  expect(published).toContain("Log in with [redacted] from ~/tokens");
  expect(published).not.toContain("private-session");
});

test("mistakes are refused, and a lost copy is named and restored", () => {
  const [library, repo] = [createLibrary(), createRepo({ ".carryover/memory/a.md": record("Ours", "id: mine") })];
  expect(repo.run(["library", "add", ""]).status).toBe(2);
  repo.cli("library", "add", library.root);
  expect(repo.run(["library", "publish", "mine", "--toolchain", "nodejs"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("node, npm"),
  });
  rmSync(join(repo.home, ".local/share/carryover/libraries"), { recursive: true });
  expect(repo.json("status").next).toContain("library sync");
  repo.cli("library", "sync");
  expect(repo.cli("resume")).toContain("Tag every image");
});
