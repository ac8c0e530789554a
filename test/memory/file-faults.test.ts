import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN, cleanEnv, createRepo, type Scratch } from "../support/scratch.ts";
import { briefOf, found, keep, texts } from "../support/store.ts";

const FACTS = ".carryover/memory/facts";
const RECORD = { [`${FACTS}/retries.md`]: "---\nkind: fact\n---\nRetries use jitter" };

function replaceByFile(repo: Scratch, folder: string): void {
  rmSync(repo.path(folder), { recursive: true });
  repo.write({ [folder]: "" });
}

test.each([FACTS, ".carryover/memory", ".carryover"])(
  "a file in the place of %s holds no record, and is named on a write",
  async (folder) => {
    const repo = createRepo(RECORD);
    expect(await texts(repo)).toHaveLength(1);
    replaceByFile(repo, folder);
    expect(await texts(repo)).toEqual([]);
    await expect(keep(repo, "Queues are durable")).rejects.toMatchObject({
      code: "REFUSED",
      message: expect.stringMatching(/^A file stands where .*\.carryover.* needs a folder/),
    });
  },
);

test("a folder in the config's place is named", async () => {
  const repo = createRepo({}, { initialised: false });
  mkdirSync(repo.path(".carryover/config.json"), { recursive: true });
  expect(repo.cli("resume")).toMatch(/config\.json is a folder/);
});

test("a folder of code that became a file makes its records stale, and stops nothing", async () => {
  const repo = createRepo({ "src/cart.js": "export const cents = 100;" });
  await keep(repo, "Prices are in cents", { paths: ["src/cart.js"] });
  replaceByFile(repo, "src");
  expect(await briefOf(repo, "Fix the prices")).toContain("stale: src/cart.js is gone");
  expect(repo.json("finalize", "--summary", "Flattened").file).toContain("handoffs");
});

test.skipIf(process.platform === "win32").each([FACTS, ".carryover/memory"])(
  "a link in the place of %s is neither read nor written through",
  async (folder) => {
    const repo = createRepo(RECORD);
    expect(await texts(repo)).toHaveLength(1);
    const moved = join(repo.home, "moved");
    renameSync(repo.path(folder), moved);
    symlinkSync(moved, repo.path(folder));
    const before = readdirSync(moved, { recursive: true });
    expect(await found(repo)).toEqual([]);
    await expect(keep(repo, "Queues are durable")).rejects.toThrow("is a symbolic link");
    expect(readdirSync(moved, { recursive: true })).toEqual(before);
  },
);

// Modes do not bind root, except in a user namespace that it has no privileges in.
const isRoot = process.getuid?.() === 0;
const modesBind = isRoot ? spawnSync("unshare", ["-U", "true"]).status === 0 : process.platform !== "win32";

describe.skipIf(!modesBind)("without permission", () => {
  function run(repo: Scratch, ...words: string[]): string {
    const [program = "", ...args] = [...(isRoot ? ["unshare", "-U"] : []), process.execPath, BIN, ...words];
    const { stdout, stderr } = spawnSync(program, args, { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8" });
    return stderr + stdout;
  }

  function close(repo: Scratch, path: string, mode = 0): void {
    chmodSync(repo.path(path), mode);
    onTestFinished(() => chmodSync(repo.path(path), 0o700));
  }

  test.each([
    [FACTS, /No permission to use .*facts.* Check its owner and mode/],
    [".git/carryover/index.db", /\.db file under .*carryover cannot be written.*only a cache/],
  ])("%s is named, with the remedy", async (path, message) => {
    const repo = createRepo(RECORD);
    await found(repo);
    close(repo, path);
    expect(run(repo, "recall", "--all")).toMatch(message);
  });

  test("a folder that cannot be made is named", () => {
    const repo = createRepo({ "closed/.keep": "" });
    close(repo, "closed", 0o555);
    expect(run(repo, "dream", "--out", "closed/memory")).toMatch(/No permission to use .*closed.memory/);
  });

  test("a record is skipped only until it can be read", async () => {
    const repo = createRepo(RECORD);
    close(repo, `${FACTS}/retries.md`);
    expect(run(repo, "recall", "--all")).toMatch(/skipped .*retries\.md: No permission/);
    chmodSync(repo.path(FACTS, "retries.md"), 0o644);
    expect(await texts(repo)).toEqual(["Retries use jitter"]);
  });

  test("a file that a record rests on stops nothing", async () => {
    const repo = createRepo({ "cart.js": "" });
    await keep(repo, "Prices are in cents", { paths: ["cart.js"] });
    close(repo, "cart.js");
    expect(run(repo, "recall", "--all")).toMatch(/stale.*\n +Prices are in cents/);
  });
});
