import { truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isObject, type JsonObject } from "../../src/project/json.ts";
import { withoutInjected } from "../../src/transcripts/calls/injected.ts";
import { readTranscripts } from "../../src/transcripts/read.ts";
import { recordsOnLine } from "../../src/transcripts/salvage.ts";
import { createRepo } from "../support/scratch.ts";
import { eventsIn, fileOf, folderOf, importInto, outline, STORY } from "./support.ts";
import { atifStory, claudeStory, STORIES, textOfStory } from "./writers.ts";

const seed = 20260304;
const LINE_STORIES = STORIES.filter(({ content }) => "lines" in content && content.lines.length > 1);

describe.each(LINE_STORIES)("$name loses nothing else to", (story) => {
  const lines = textOfStory(story).trimEnd().split("\n");
  const torn = (lines[2] ?? "").slice(0, 25);
  const whole = outline(eventsIn(fileOf(textOfStory(story))));

  test.each([
    ["a torn last line", [...lines, torn]],
    ["a torn first line", [torn.slice(9), ...lines]],
    ["records glued on one line", [lines.slice(0, 2).join(""), ...lines.slice(2, -2), lines.slice(-2).join("")]],
    ["a record glued to a torn one", [lines[0], torn + lines[1], ...lines.slice(2)]],
    ["unknown records and junk", lines.flatMap((line) => [line, '{"type":"novel","payload":[]}', "null", "\0\0{]"])],
  ])("%s", (_name, damaged) => {
    expect(outline(eventsIn(fileOf(damaged.join("\n"))))).toEqual(whole);
  });
});

test("whole records are found wherever the one before them was torn", () => {
  const record = fc.dictionary(
    fc.constantFrom("a", "b"),
    fc.oneof(fc.string({ unit: fc.constantFrom(...'{}"\\x') }), fc.constant({ c: 1 })),
    { noNullPrototype: true },
  );
  const property = fc.property(
    record,
    fc.nat(),
    fc.array(record, { minLength: 1, maxLength: 3 }),
    (first, cut, rest) => {
      const text = JSON.stringify(first);
      const line = text.slice(0, cut % text.length) + rest.map((one) => JSON.stringify(one)).join("");
      expect(recordsOnLine(line).slice(-rest.length)).toEqual(rest);
    },
  );
  fc.assert(property, { seed, numRuns: 500 });
});

/** Every place in a JSON value, as its parent and its key. */
function placesIn(value: unknown): [JsonObject, string][] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [value as JsonObject, key] as [JsonObject, string],
    ...placesIn(inner),
  ]);
}

test.each(STORIES.filter(({ content }) => !("text" in content)))("$name survives any value in any field", (story) => {
  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, "", "__proto__", "constructor", -1, 1e300, [null], { toString: 1 }),
  );
  const folder = folderOf({});
  const property = fc.property(fc.array(fc.tuple(fc.nat(), odd), { minLength: 1, maxLength: 6 }), (changes) => {
    const content = JSON.parse(JSON.stringify(story.content));
    const places = placesIn(Object.values(content)[0]);
    for (const [index, value] of changes) {
      const [parent, key] = places[index % places.length] as [JsonObject, string];
      parent[key] = value;
    }
    folder.write({ "a.json": textOfStory({ content }) });
    const { sessions, skipped } = readTranscripts([folder.root]);
    for (const { reason } of skipped)
      expect(reason).toMatch(/^It (?:is in no format|is not valid JSON|holds no command)/);
    const malformed = sessions
      .flatMap(({ events }) => events)
      .filter((event) => {
        const texts = Object.entries(event).flatMap(([key, value]) =>
          /^(?:text|command|output|paths|cwd|callId|agent)$/.test(key) ? (value ?? []) : [],
        );
        return Number.isNaN(Date.parse(event.at)) || texts.some((text) => typeof text !== "string");
      });
    expect(malformed).toEqual([]);
  });
  fc.assert(property, { seed, numRuns: Number(process.env.CARRYOVER_TEST_FUZZ_RUNS ?? 30) });
});

test("Aider's reader keeps what its own lines say, whatever a reply holds", () => {
  const piece = fc.oneof(fc.constantFrom("#### ", "> ", "Running ", "Applied edit to ", "/run ", "```"), fc.string());
  const reply = fc.array(fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join("").trimEnd()));
  const folder = folderOf({});
  const property = fc.property(reply, (lines) => {
    const start = ["# aider chat started at 2026-03-01 10:00:00", "> Aider v0.86  ", "#### Fix it  "];
    folder.write({ "a.md": [...start, ...lines, "> Applied edit to a.py  ", "> Running make  "].join("\n") });
    const events = eventsIn(folder.path("a.md")).filter(({ kind }) => kind !== "message");
    expect(outline(events)).toEqual(["prompt Fix it", "edit a.py", "make -> unknown"]);
  });
  fc.assert(property, { seed, numRuns: 100 });
});

test("injected text goes, escaped or not, and an unclosed tag takes nothing with it", () => {
  expect(withoutInjected("a<carryover x='1'>b</carryover>c&lt;carryover&gt;d&lt;/carryover&gt;")).toBe("ac");
  const unclosed = "<carryover>".repeat(100_000);
  expect(withoutInjected(`${unclosed}<hook_context>x</hook_context>`)).toBe(unclosed);
});

test("what cannot be read is named with its cause, and the rest go on", async () => {
  const folder = folderOf({
    "notes.txt": "Hello",
    "empty.jsonl": "",
    "cut.json": '{\n  "steps": [',
    "huge.json": `[\n{},\n${" ".repeat(20_000)}`,
    "good.jsonl": claudeStory().text,
  });
  truncateSync(folder.path("huge.json"), 129 * 1024 * 1024);
  const names = ["notes.txt", "empty.jsonl", "cut.json", "huge.json", "missing.jsonl", "good.jsonl"];
  const { files, skipped } = await importInto(
    createRepo(),
    names.map((name) => folder.path(name)),
  );
  expect(Object.fromEntries(skipped.map(({ path, reason }) => [path.slice(folder.root.length + 1), reason]))).toEqual({
    "notes.txt": expect.stringMatching(/no format.*Claude Code, Codex.*Aider.*Memory Bank/),
    "empty.jsonl": "It is empty.",
    "cut.json": expect.stringContaining("not valid JSON"),
    "huge.json": expect.stringContaining("over 128 MB"),
    "missing.jsonl": "There is no such file or folder.",
  });
  expect(files.map(({ path }) => path)).toEqual([folder.path("good.jsonl")]);
});

test("Python's bare numbers are read, and a line that is lost is reported", async () => {
  const [first = "", ...rest] = claudeStory().text.split("\n");
  const lines = [first.replace("null", "NaN"), '{"cut', ...rest];
  const document = JSON.stringify(atifStory({ cost: null }), null, 2).replace("null", "-Infinity");
  const { files } = await importInto(createRepo(), [fileOf(lines.join("\n")), fileOf(document)]);
  expect(files).toMatchObject([{ prompts: 1, lostLines: 1 }, { commands: 2 }]);
});

test("in a folder, only what looks like a transcript is named", () => {
  const folder = folderOf({ "README.md": "# Runs", "odd.jsonl": '{"a":1}\n', "renamed.txt": claudeStory().text });
  const { sessions, skipped } = readTranscripts([folder.root]);
  expect(skipped.map(({ path }) => path)).toEqual([folder.path("odd.jsonl")]);
  expect(outline(sessions[0]?.events ?? [])).toEqual(STORY);
});
