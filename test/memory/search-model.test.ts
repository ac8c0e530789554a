import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createRepo, type Scratch } from "../support/scratch.ts";

// What can go wrong with the optional search model. test/extended/search-model.test.ts runs a real one.

const settingOf = (repo: Scratch): string => join(repo.home, ".config/carryover/search.json");

function repoWithSetting(setting?: string): Scratch {
  const repo = createRepo({ ".carryover/memory/retry.md": "---\nkind: fact\n---\nRetries use jitter\n" });
  mkdirSync(join(settingOf(repo), ".."), { recursive: true });
  if (setting !== undefined) writeFileSync(settingOf(repo), setting);
  return repo;
}

test.each([
  ['\uFEFF{\r\n  // mine\r\n  "Model": " gone ",\r\n}', /carryover.gone cannot be used: there is no such folder/],
  ['{ "model": true }', /search\.json: "model" must be a folder/],
  ['{ "model": ', /search\.json:1 is not valid/],
])("with the setting %j, recall matches words and says why", (setting, cause) => {
  const repo = repoWithSetting(setting);
  const { results, warning } = repo.json("recall", "retry");
  expect(results).toMatchObject([{ text: "Retries use jitter" }]);
  expect(warning).toMatch(cause);
  expect(repo.cli("status")).toMatch(cause);
  repo.cli("recall", "--semantic", "OFF");
  expect(repo.json("recall", "retry").warning).toBeUndefined();
});

test("a committed setting chooses no model", () => {
  const repo = repoWithSetting();
  repo.write({ ".carryover/config.json": '{ "model": "x" }', ".carryover/search.json": '{ "model": "x" }' });
  expect(repo.json("status").search).toEqual({});
});

test.each([
  [["--semantic", "."], 1, /it has none of onnx/],
  [["--semantic", "on", "retry"], 2, /takes no query/],
  [["--semantic", ""], 2, /`on`, `off`, or the folder/],
])("recall %j is refused and changes nothing", (args, status, message) => {
  const repo = repoWithSetting();
  expect(repo.run(["recall", ...args])).toMatchObject({ status, stderr: expect.stringMatching(message) });
  expect(existsSync(settingOf(repo))).toBe(false);
});

test.each([
  [200, /not the expected file/],
  [403, /the server answered 403/],
])("a hub that answers %i with something else leaves nothing behind", async (status, message) => {
  const hub = createServer((_, response) => response.writeHead(status).end("Please sign in"));
  onTestFinished(() => void hub.close());
  await new Promise<void>((resolve) => hub.listen(0, "127.0.0.1", resolve));
  const env = { HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}` };
  const repo = repoWithSetting();
  const ran = await repo.runAsync(["recall", "--semantic", "on"], { env });
  expect(ran).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(settingOf(repo))).toBe(false);
  expect(existsSync(join(repo.home, ".local/share/carryover/models"))).toBe(false);
});
