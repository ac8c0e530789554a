import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { pin } from "../../src/memory/curate.ts";
import { brokenRecords } from "../../src/memory/records.ts";
import { locateProject } from "../../src/project/project.ts";
import { writeUnseen } from "../../src/project/tree-files.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { found, texts } from "../support/store.ts";

const FILE = ".carryover/memory/prices.md";
const RECORD = "---\r\nid: prices\r\nkind: fact\r\n---\r\nThe café prices in cents";
const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, "utf16le");

test.each([
  ["little-endian", utf16],
  ["big-endian", (text: string) => utf16(text).swap16()],
])("a record and a config in %s UTF-16 are read, and the record can be changed", async (_, encode) => {
  const repo = createRepo({ [FILE]: "" });
  writeFileSync(repo.path(FILE), encode(RECORD));
  writeFileSync(repo.path(".carryover/config.json"), encode('{ "guard": "warn" }'));
  expect(await withStore(repo.root, ({ config }) => config.guard)).toBe("warn");
  await withStore(repo.root, (store) => pin(store, "prices"));
  expect(await found(repo)).toMatchObject([{ text: "The café prices in cents", pinned: true }]);
});

test("a record in Windows-1252 is named with its line, and not garbled", async () => {
  const repo = createRepo({ [FILE]: "" });
  writeFileSync(repo.path(FILE), RECORD, "latin1");
  expect(await texts(repo)).toEqual([]);
  expect(await withStore(repo.root, brokenRecords)).toMatchObject([
    { problem: "Line 5 is not UTF-8 text. Save the file as UTF-8." },
  ]);
});

/** A clone in which a committed link is a file that holds its target. */
function cloneWithTextLink(link: string, target: string): Scratch {
  const origin = createRepo({ "AGENTS.md": "Use cents.\n" });
  symlinkSync(target, origin.path(link));
  origin.commit();
  const clone = new Scratch(join(scratchFolder(), "clone"));
  origin.git("clone", "-q", "--config", "core.symlinks=false", origin.root, clone.root);
  return clone;
}

test.skipIf(process.platform === "win32")("init follows a link that was checked out as text", () => {
  const clone = cloneWithTextLink("CLAUDE.md", "AGENTS.md");
  clone.cli("init", "--host", "claude-code", "--host", "codex", "--team");
  expect(clone.read("CLAUDE.md")).toBe("AGENTS.md");
  expect(clone.read("AGENTS.md").match(/## Carryover/g)).toHaveLength(1);
  clone.cli("uninstall");
  expect([clone.read("CLAUDE.md"), clone.read("AGENTS.md")]).toEqual(["AGENTS.md", "Use cents.\n"]);
});

test.skipIf(process.platform === "win32")("such a link is never written to, even if it leads nowhere", () => {
  const clone = cloneWithTextLink("CLAUDE.md", "../gone.md");
  expect(clone.run(["init", "--host", "claude-code", "--team"]).stderr).toContain("checked out as text");
  expect(() => writeUnseen(locateProject(clone.root), clone.path("CLAUDE.md"), "x")).toThrow("checked out as text");
  expect(clone.read("CLAUDE.md")).toBe("../gone.md");
});
