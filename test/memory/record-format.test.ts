import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSkill } from "../../src/learning/skills/format.ts";
import { BASES, KINDS } from "../../src/memory/record.ts";
import { formatRecord, parseRecord } from "../../src/memory/record-format.ts";
import { parseDate } from "../../src/project/dates.ts";

const CLEAN =
  "---\nkind: decision\ncreated: 2026-03-14\npinned: true\npaths: [src/größe.ts]\nowner: 1234e56\n---\n\nUse jitter.\n\nIt spreads load.\n";

test("a file with only a kind and a body is a record", () => {
  expect(parseRecord("---\nkind: fact\n---\nRetries use jitter", "from-name")).toMatchObject({
    id: "from-name",
    kind: "fact",
    basis: "user",
    text: "Retries use jitter",
  });
});

test("unknown keys are kept, as strings", () => {
  expect(parseRecord(formatRecord(parseRecord(CLEAN, "id")), "id").extra).toEqual({ owner: "1234e56" });
});

test.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["blank lines first", `\n\n${CLEAN}`],
  ["spaces after the fences", CLEAN.replaceAll("---\n", "--- \n")],
  ["capitals", CLEAN.replace("kind: decision", "Kind: Decision").replace("true", "Yes")],
  ["backslashes", CLEAN.replace("src/", ".\\src\\")],
  ["one path without a list", CLEAN.replace(/[[\]]/g, "")],
  ["a date in words", CLEAN.replace("2026-03-14", "March 14th, 2026")],
])("%s gives the same record", (_name, variant) => {
  expect(parseRecord(variant, "id")).toEqual(parseRecord(CLEAN, "id"));
});

test.each([
  ["Just a note", /no front matter/],
  ["---\nbasis: user\n---\nText", /no "kind"/],
  ["---\nkind: rumour\n---\nText", /Unknown kind "rumour"/],
  ["---\nkind: fact\n---\n", /no text/],
  ["---\nkind: fact\napplies: windows\n---\nText", /"applies" must name its condition/],
  ["---\nkind: [fact\n---\nText", /not valid YAML/],
  ["---\nkind: fact\n---\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n", /Line 4 has conflict markers/],
  ["---\nkind: fact\ncreated: 03/04/2026\n---\nText", /03\/04\/2026.*YYYY-MM-DD/],
  [Buffer.from("---\nkind: fact\n---\nText", "utf16le").toString(), /Save it as UTF-8/],
])("%j is refused with its cause", (source, message) => {
  expect(() => parseRecord(source, "id")).toThrow(message);
});

test.each([
  "2026-03-14",
  "2026/3/14",
  "14.03.2026",
  "3/14/2026",
  "20260314",
  "14 Mar 2026",
  "2026-03-14T01:00:00+01:00",
])("%s is the 14th of March", (date) => expect(parseDate(date)).toBe("2026-03-14T00:00:00.000Z"));

test.each(["2026-02-30", "yesterday", "7", "1/2/2026", "banana 2026"])("%s is no certain date", (date) => {
  expect(() => parseDate(date)).toThrow(/YYYY-MM-DD/);
});

test.each(["paths: src/api", "path: ./src/api/", "Paths: [/src/api]"])("`%s` anchors a record there", (line) => {
  expect(parseRecord(`---\nkind: fact\n${line}\n---\nText`, "id").paths).toEqual([{ path: "src/api" }]);
});

test("any record survives being written and read", () => {
  const word = fc.stringMatching(/^[a-z0-9][a-z0-9:#*e.-]{0,12}$/);
  const line = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("---", "kind: task", "...", "null", "1e3"));
  const lines = fc.array(line, { minLength: 1 }).map((parts) => parts.join("\n"));
  const record = fc.record({
    id: word,
    kind: fc.constantFrom(...KINDS),
    basis: fc.constantFrom(...BASES),
    text: lines.map((text) => text.trim()).filter(Boolean),
    created: fc.integer({ min: 0, max: 4e12 }).map((time) => new Date(time).toISOString()),
    paths: fc.array(fc.record({ path: word, hash: word }, { requiredKeys: ["path"] })),
    supersedes: fc.array(word),
    pinned: fc.boolean(),
    triggers: fc.array(word),
    extra: fc.record({ note: lines, list: fc.array(line) }),
  });
  fc.assert(
    fc.property(record, (original) => {
      expect(parseRecord(formatRecord(original), "other")).toEqual(original);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("the examples in the manual are records", () => {
  const page = readFileSync(new URL("../../docs/record-format.md", import.meta.url), "utf8");
  const examples = [...page.matchAll(/```\w*\r?\n(---[^`]+)```/g)].map(([, text = ""]) => parseRecord(text, "example"));
  expect(examples).toMatchObject([
    { kind: "constraint" },
    { paths: [{ path: "src/queue.ts", hash: "5d41402abc4b2a76" }], supersedes: ["91c2e07a44"] },
  ]);
});

const typed = (lines: string) => parseRecord(`---\nkind: fact\n${lines}\n---\nText`, "id");

test.each([
  ["paths: a.js, b.js", ["a.js", "b.js"]],
  ["paths: **/*.js", ["**/*.js"]],
  ['paths: "a.js", "b.js"', ["a.js", "b.js"]],
  ["paths: `a.js`; `b.js`", ["a.js", "b.js"]],
  ["paths: *.{ts,tsx}, docs/", ["*.{ts,tsx}", "docs"]],
  ["paths: [**/*.js, a.js]", ["**/*.js", "a.js"]],
  ["paths: [id]/page.tsx", ["[id]/page.tsx"]],
  ["paths:\n- *.js\n- @types/a.ts", ["*.js", "@types/a.ts"]],
  ["paths:\n\t- path: **/*.js\n\t- a,b.js", ["**/*.js", "a,b.js"]],
  ["paths:\u00a0a.js", ["a.js"]],
  ["paths:a.js", ["a.js"]],
])("%j is read as typed", (lines, paths) => {
  expect(typed(lines).paths.map(({ path }) => path)).toEqual(paths);
});

test("a value may hold a colon, in a record and in a skill", () => {
  expect(typed("title: ADR 4: use cents\npinned: true")).toMatchObject({
    extra: { title: "ADR 4: use cents" },
    pinned: true,
  });
  const skill = "---\nname: ship\ndescription: Use when: releasing,\n  or tagging\nmetadata:\n  note: a: b\n---\nSteps";
  expect(parseSkill(skill, "ship").description).toBe("Use when: releasing, or tagging");
});
