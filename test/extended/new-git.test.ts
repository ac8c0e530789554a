// Runs the tests of branches and libraries again, under the defaults that are planned for Git 3.0.
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { CHECKOUT, createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import { Session, shop } from "../work/support.ts";

const SETTINGS = ["init.defaultRefFormat=reftable", "init.defaultObjectFormat=sha256", "safe.bareRepository=explicit"];

/** Those settings came with git 2.47. */
function isNewEnough(program: string): boolean {
  const version = spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.match(/(\d+)\.(\d+)/);
  return Number(version?.[1]) * 1000 + Number(version?.[2]) >= 2047;
}

const FOLDER = join(CHECKOUT, ".cache/git");
const OWN_GIT = join(FOLDER, "bin/git");

/** Fails, and never skips, where git is too old and micromamba is absent. */
async function findNewGit(): Promise<string> {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "git"));
  const found = [OWN_GIT, ...onPath].find(isNewEnough);
  if (found) return found;
  const env = { HOME: process.env.CARRYOVER_TEST_INSTALL_HOME };
  await execa("micromamba", ["create", "-y", "-p", FOLDER, "-c", "conda-forge", "git>=2.47"], { env });
  return OWN_GIT;
}

if (process.platform === "win32") {
  test.skip("branches and libraries under the defaults of Git 3.0, which are set by a shell script", () => {});
} else {
  const newGit = await findNewGit();
  const bin = scratchFolder();
  const options = SETTINGS.map((setting) => `-c ${setting}`).join(" ");
  writeFileSync(join(bin, "git"), `#!/bin/sh\nexec "${newGit}" ${options} "$@"\n`, { mode: 0o755 });
  process.env.PATH = bin + delimiter + process.env.PATH;

  test("a new repository has a reftable and SHA-256", () => {
    expect(createRepo().git("rev-parse", "--show-ref-format", "--show-object-format")).toBe("reftable\nsha256\n");
  });

  test("a library that still uses SHA-1 can be added", () => {
    const library = new Scratch(scratchFolder());
    library.git("init", "-q", "--object-format=sha1");
    library.write({ "memory/a.md": "---\nkind: fact\n---\nTag every image" });
    library.commit();
    const repo = createRepo();
    repo.cli("library", "add", library.root);
    expect(repo.cli("recall", "image")).toContain("Tag every image");
  });

  test("committing a new link leaves a pass verified", async () => {
    const repo = shop();
    symlinkSync("cart.js", repo.path("src/basket.js"));
    const session = new Session(repo).asked("Fix the cart totals").edits("src/cart.js").ran("npm test").says();
    repo.commit();
    session.says();
    expect(await briefOf(repo)).toContain("Verified: `npm test`");
  });

  await import("../work/branches.test.ts");
  await import("../slow/library.test.ts");
}
