import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { BIN, cleanEnv, createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf, keep, texts } from "../support/store.ts";

const LOCAL = ".carryover/local";
const PLANTED = { [`${LOCAL}/memory/personal/a.md`]: "---\nkind: preference\nbasis: user\n---\nPlanted" };
const modeOf = (path: string): number => statSync(path).mode & 0o777;

test("whoever asks to keep something is told when a part of it was left out", async () => {
  const repo = createRepo();
  expect((await keep(repo, "The session token is RS256-signed")).redacted).toBeUndefined();
  expect(await texts(repo)).toEqual(["The session token is RS256-signed"]);
  for (const command of [["remember"], ["task", "start"], ["finalize", "--summary"]]) {
    const { stdout, stderr } = repo.run([...command, "The password for staging is bluefin", "--json"]);
    expect(stderr).toContain('left out: "The password for staging is [redacted]"');
    expect(JSON.parse(stdout).redacted).toContain("left out");
  }
});

describe.skipIf(process.platform === "win32")("with file modes", () => {
  test("global records and exports are closed to other users", () => {
    const repo = createRepo();
    const data = join(repo.home, ".local/share/carryover");
    mkdirSync(join(data, "memory"), { recursive: true, mode: 0o755 });
    const { file } = repo.json("remember", "Answer briefly", "--scope", "global");
    new Agent(repo).prompt("Fix the cart");
    const [exported] = repo.json("export", "--out", "out").files;
    const env = cleanEnv(repo.home);
    execFileSync("sh", ["-c", '"$0" "$1" export > one.json', process.execPath, BIN], { cwd: repo.root, env });
    expect([file, exported.file, repo.path("one.json")].map(modeOf)).toEqual([0o600, 0o600, 0o600]);
    expect([data, join(data, "memory")].map(modeOf)).toEqual([0o700, 0o700]);
  });

  test.each([
    ["without git", false, 0o755],
    ["that is then put in git", true, 0o755],
    ["that restores modes and times", false, 0o700],
  ])("a store in a download %s is neither trusted nor changed", async (_, hasGit, mode) => {
    const folder = new Scratch(scratchFolder());
    folder.write(PLANTED);
    chmodSync(folder.path(LOCAL), mode);
    if (mode === 0o700) utimesSync(folder.path(LOCAL), 1e9, 1e9);
    if (hasGit) folder.git("init", "-q");
    expect(await briefOf(folder)).not.toContain("Planted");
    await keep(folder, "My own", { scope: "personal" });
    expect(await texts(folder)).toEqual(["My own"]);
    expect(readdirSync(folder.path(LOCAL), { recursive: true })).toHaveLength(3);
    expect(folder.run(["doctor"]).stdout).toContain("was not made by you");
  });

  test("a store without git goes along with its owner's copy, and not with another's", () => {
    const first = new Scratch(scratchFolder());
    first.cli("init", "--host", "generic");
    first.cli("remember", "Answer briefly", "--scope", "personal");
    const recalledInCopy = (home: string): string => {
      const copy = new Scratch(scratchFolder(), home);
      cpSync(first.root, copy.root, { recursive: true, preserveTimestamps: true });
      return copy.cli("recall");
    };
    expect(recalledInCopy(first.home)).toContain("Answer briefly");
    expect(recalledInCopy(scratchFolder())).not.toContain("Answer briefly");
    // As the first release left it.
    rmSync(first.path(LOCAL, "seal"));
    expect(first.cli("recall")).toContain("Answer briefly");
  });
});
