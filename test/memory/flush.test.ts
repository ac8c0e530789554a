import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { BIN, cleanEnv, createRepo } from "../support/scratch.ts";

const WATCH = `const fs = require("node:fs");
const flush = fs.fsyncSync;
fs.fsyncSync = (descriptor) => {
  flush(descriptor);
  fs.writeSync(1, fs.fstatSync(descriptor).isDirectory() ? "(folder)" : "(file)");
};`;

test.skipIf(process.platform === "win32")("a record and its folder are flushed before it is acknowledged", () => {
  const repo = createRepo({ "watch.cjs": WATCH });
  const args = ["--require", repo.path("watch.cjs"), BIN, "remember", "Prices are kept in cents"];
  const { stdout } = spawnSync(process.execPath, args, { cwd: repo.root, env: cleanEnv(repo.home), encoding: "utf8" });
  expect(stdout).toMatch(/^\(file\)\(folder\).*Remembered/s);
});
