// Runs the tests of branches and libraries again, under the defaults that are planned for Git 3.0.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT, createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

const SETTINGS = ["init.defaultRefFormat=reftable", "init.defaultObjectFormat=sha256", "safe.bareRepository=explicit"];

/** Those settings came with git 2.47. */
function isNewEnough(program: string): boolean {
  const version = spawnSync(program, ["--version"], { encoding: "utf8" }).stdout?.match(/(\d+)\.(\d+)/);
  return Number(version?.[1]) * 1000 + Number(version?.[2]) >= 2047;
}

const folders = [join(CHECKOUT, ".cache/git/bin"), ...(process.env.PATH ?? "").split(delimiter)];
const newGit = folders.map((folder) => join(folder, "git")).find(isNewEnough);

if (!newGit || process.platform === "win32") {
  console.warn("Skipping tests that need git 2.47 or later, on PATH or in .cache/git/bin: it is absent.");
  test.skip("branches and libraries under the defaults of Git 3.0", () => {});
} else {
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

  await import("../work/branches.test.ts");
  await import("../libraries/library.test.ts");
}
