import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { searchableText, WORDING_VERSION } from "../../src/memory/search/text-index.ts";
import { fingerprint } from "../../src/project/text.ts";
import { stem } from "../../src/text/stem.ts";
import { EVERYDAY } from "../../src/text/vocabulary/general.ts";
import { isEveryday, sensesAt, VOCABULARY } from "../../src/text/vocabulary/lookup.ts";
import { CHECKOUT } from "../support/scratch.ts";

test.each([
  "cache caches caching cached",
  "deploy deploys deployment deployed",
  "retry retries retried",
  "write wrote written writing",
  "fail failure failures failed",
  "colour color colours",
  "serialise serialize serialisation",
  "authorize authorisation authorized",
  "add adds added adding",
  "api apis",
  "café cafe",
])("one stem: %s", (words) => {
  expect(new Set(words.split(" ").map(stem)).size).toBe(1);
});

test.each(["product production", "import important", "author authorize", "local locale", "set setting", "hour or"])(
  "two stems: %s",
  (words) => {
    expect(new Set(words.split(" ").map(stem)).size).toBe(2);
  },
);

test("every entry of the vocabulary can be looked up", () => {
  const unreachable = (VOCABULARY.match(/[^\s|>]+/g) ?? []).filter((entry) => {
    const stems = entry.split("-").map(stem);
    return !sensesAt((index) => stems[index] ?? "", 0).some((sense) => sense.stems.length === stems.length);
  });
  expect(unreachable).toEqual([]);
  expect(EVERYDAY.match(/\S+/g)?.filter((word) => !isEveryday(word))).toEqual([]);
});

test("the wording's version changes with whatever decides an index's words", () => {
  const stemmer = readFileSync(join(CHECKOUT, "src/text/stem.ts"), "utf8");
  expect(WORDING_VERSION).toBe(fingerprint(searchableText(`${VOCABULARY} ${stemmer}`)).slice(0, 8));
});
