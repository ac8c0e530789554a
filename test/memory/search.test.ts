import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { recall } from "../../src/context/recall.ts";
import { render } from "../../src/context/render.ts";
import { knowledgeForPrompt } from "../../src/context/sources/knowledge.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { keep, texts } from "../support/store.ts";

const FINDS = [
  ["迁移", "数据库迁移失败"],
  ["移行", "データベースの移行に失敗しました"],
  ["마이그레이션", "데이터베이스 마이그레이션이 실패했습니다"],
  ["config", "parseConfig reads the manifest twice"],
  ["parse_config", "parseConfig reads the manifest twice"],
  ["http server", "HTTPServer binds lazily"],
  ["C++", "The solver is C++ and needs CMake"],
  ["retry OR", "Retries use jitter"],
  ['status: "half', "A half status means the shard is draining"],
  ["cafe", "Le café est fermé"],
  ["photo", "Thumbnails are cropped square"],
  ["who writes colors", "The designer wrote the colour names"],
  ["dead letters", "Drain the DLQ on Fridays"],
  ["dlq", "Drain the DLQ on Fridays"],
  ["oom", "The importer ran out of memory"],
  ["database", "Reports read from MySQL"],
  ["sovler", "The solver is C++ and needs CMake"],
  ["manif", "parseConfig reads the manifest twice"],
  ["zeppelinhangar", "The zeppelin hangar is shared"],
  ["zeppelin hangar", "The zeppelin hangar is shared"],
];

let repo: Scratch;
beforeAll(async () => {
  repo = createRepo();
  for (const text of [
    "The driver is C and needs make",
    "A hangar for each zeppelin",
    "Shard 3 is the GitHub mirror",
    ...new Set(FINDS.map(([, text]) => text!)),
  ])
    await keep(repo, text);
});

test.each(FINDS)("%s finds %s", async (query, text) => {
  expect((await texts(repo, query))[0]).toBe(text);
});

test("no query is a syntax error", () =>
  withStore(repo.root, (store) => {
    const piece = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom('"', "*", "NEAR(", " AND ", "-", "^", "text:", "'"),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => Array.isArray(recall(store, { query: pieces.join("") }).results)),
      { seed: 1, numRuns: 300 },
    );
  }));

test("a prompt gets a record only when it is clearly about it", () =>
  withStore(repo.root, (store) => {
    const told = (prompt: string) => knowledgeForPrompt(store, prompt).map(render);
    expect(told("Why does the solver need CMake?")).toEqual(["Fact: The solver is C++ and needs CMake [user]"]);
    expect(told("Use a bigger font in the footer and make the logo square on small phones")).toEqual([]);
    expect(told("continue")).toEqual([]);
  }));

test.each([
  ["a prompt partly in synonyms", "cropping photos", 1],
  ["an answer to a numbered question", "3", 0],
  ["one shared name, however many parts it has", "Why is the GitHub badge so blurry?", 0],
  ["one rare name that the prompt turns on", "Should we drop cmake?", 1],
  ["one rare word that is no name", "Should we drop the solver?", 0],
  ["a sibling of the record's tool", "postgres", 0],
  ["a mere topic", "png", 0],
])("%s: %s gets %i records", (_, prompt, expected) =>
  withStore(repo.root, (store) => expect(knowledgeForPrompt(store, prompt)).toHaveLength(expected)),
);

test("the word itself ranks above a synonym, and that above a word of its topic", async () => {
  const graded = createRepo();
  const best = ["Coupons end at noon", "Discounts end at noon", "Baskets end at noon"];
  for (const text of [...best, "Lunches end at noon"]) await keep(graded, text);
  expect(await texts(graded, "coupon")).toEqual(best);
});

test("a record is found by the path that it is about", async () => {
  const anchored = createRepo();
  await keep(anchored, "Totals are rounded last", { paths: ["src/till/**"] });
  await keep(anchored, "Nothing else is rounded", { paths: ["src/other/**"] });
  expect((await texts(anchored, "src/till/sum.ts"))[0]).toBe("Totals are rounded last");
});
