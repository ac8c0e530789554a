import { cpSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { downloadModel } from "../../src/memory/search/semantic/download.ts";
import { Database } from "../../src/project/sqlite.ts";
import { BIN, CHECKOUT, cleanEnv, createRepo, type Scratch, scratchFolder } from "../support/scratch.ts";
import { MODEL_CACHE } from "../support/search-model.ts";

const hasModel = await downloadModel(() => {}, MODEL_CACHE).catch((error) =>
  console.warn(`Skipping tests that need the search model. ${error.message}`),
);

const PLANTS = "The office plants are watered by the night porter";
/** It shares no word, synonym or topic with that record. */
const QUERY = "who tends the ferns";

const recordFiles = (texts: string[], name: string): Record<string, string> =>
  Object.fromEntries(texts.map((text, n) => [`.carryover/memory/${name}-${n}.md`, `---\nkind: fact\n---\n${text}\n`]));

const textsFor = (repo: Scratch, query: string): string[] =>
  repo.json("recall", query).results.map(({ text }: { text: string }) => text);

function repoWithModel(folder = MODEL_CACHE): Scratch {
  const repo = createRepo(recordFiles([PLANTS, "Prices are integer cents"], "first"));
  expect(repo.json("recall", "--semantic", folder)).toEqual({ search: { model: folder, unread: 0 } });
  return repo;
}

describe.skipIf(!hasModel)("search by meaning", { timeout: 180_000 }, () => {
  test("finds what words do not, only while it is on, and nothing for nonsense", () => {
    const repo = repoWithModel();
    expect(textsFor(repo, QUERY)).toEqual([PLANTS]);
    expect(textsFor(repo, "zzqq")).toEqual([]);
    expect(repo.json("recall", "雨".repeat(5_000)).warning).toBeUndefined();
    expect(repo.git("status", "--porcelain")).toBe("");
    repo.cli("recall", "--semantic", "off");
    expect(textsFor(repo, QUERY)).toEqual([]);
  });

  test("`on` needs no network once the model is there", () => {
    const repo = createRepo(recordFiles([PLANTS], "first"));
    cpSync(MODEL_CACHE, join(repo.home, ".local/share/carryover/models/Xenova/all-MiniLM-L6-v2"), { recursive: true });
    expect(repo.run(["recall", "--semantic", "on"])).toMatchObject({ status: 0, stderr: "Reading 1 record\n" });
    expect(textsFor(repo, QUERY)).toEqual([PLANTS]);
  });

  test("serves MCP, and is not in the hook", async () => {
    const repo = repoWithModel();
    const client = new Client({ name: "test", version: "1" });
    onTestFinished(() => client.close());
    const server = { command: process.execPath, args: [BIN, "mcp"], cwd: repo.root, env: cleanEnv(repo.home) };
    await client.connect(new StdioClientTransport(server));
    expect(JSON.stringify(await client.callTool({ name: "recall", arguments: { query: QUERY } }))).toContain(PLANTS);
    expect(readFileSync(join(CHECKOUT, ".cache/hook-inputs.json"), "utf8")).not.toContain("search/semantic");
  });

  test("follows an edit, survives losing the index, and keeps no vector of what is forgotten", () => {
    const repo = repoWithModel();
    const index = repo.path(".git/carryover/index.db");
    repo.write(recordFiles(["Invoices are numbered without gaps", `${PLANTS} daily`], "first"));
    expect(textsFor(repo, QUERY)).toEqual([`${PLANTS} daily`]);
    for (const suffix of ["", "-wal", "-shm"]) rmSync(index + suffix, { force: true });
    const [found] = repo.json("recall", QUERY).results;
    repo.cli("forget", found.id);
    const db = new Database(index);
    onTestFinished(() => db.close());
    expect(db.get("select count(*) n from record_vectors")).toEqual({ n: 1 });
  });

  test("answers before it has read a large pull, says so, and reads the rest in the background", async () => {
    const repo = repoWithModel();
    const pulled = Array.from({ length: 30 }, (_, n) => `Ledger ${n} closes at noon`);
    repo.write(recordFiles(pulled, "pulled"));
    expect(repo.json("recall", QUERY)).toMatchObject({
      results: [{ text: PLANTS }],
      warning: expect.stringContaining("yet to read 6 records"),
    });
    await expect.poll(() => repo.json("status").search.unread, { timeout: 150_000, interval: 1_000 }).toBe(0);
  });

  test.each(["onnx/model_quantized.onnx", "tokenizer.json"])("with %s damaged, words still match", (file) => {
    const folder = scratchFolder();
    cpSync(MODEL_CACHE, folder, { recursive: true });
    const repo = repoWithModel(folder);
    truncateSync(join(folder, file), 1_000);
    expect(repo.json("recall", "plants")).toMatchObject({
      results: [{ text: PLANTS }],
      warning: expect.stringContaining(`${folder} cannot be used`),
    });
    expect(repo.run(["doctor"]).stdout).toContain(`${folder} cannot be used`);
    expect(createRepo().run(["recall", "--semantic", folder]).status).toBe(1);
  });
});
