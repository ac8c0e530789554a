import { expect, onTestFinished, test, vi } from "vitest";
import { listFolder } from "../../src/project/files.ts";
import { isReading, reading, record, runs, says } from "../learning/support.ts";
import type { RealHost } from "./support/drivers.ts";
import { startModel } from "./support/model.ts";
import { session, shop, told, withoutNotes } from "./support/session.ts";

const LESSON = {
  cause: "The tests import generated code that is not checked in.",
  hasLesson: true,
  when: "running the tests in a fresh checkout",
  do: ["Run `npm run generate` first."],
  avoid: "",
  check: "",
};

test.each<[RealHost, RealHost]>([
  ["claude-code", "codex"],
  ["codex", "claude-code"],
])("a skill learned from a session in %s reaches %s", async (first, second) => {
  const repo = shop([first, second], {
    "package.json": JSON.stringify({ scripts: { test: "node shop.test.js", generate: "node generate.js" } }),
    ".gitignore": "generated.js\n",
    "generate.js": 'require("node:fs").writeFileSync("generated.js", "");\n',
    "shop.test.js": 'require("./generated.js");\n',
  });
  const author = await startModel((request) => {
    if (isReading(request)) return { text: JSON.stringify(reading()) };
    const { text } = request;
    const failedStep = Number(/\[(\d+)\].*FAILED/.exec(text)?.[1]);
    return { text: JSON.stringify({ ...LESSON, evidence: [failedStep] }) };
  });
  onTestFinished(author.close);
  repo.cli("learn", "--auto", "on", "--model", "openai-compatible:scripted", "--base-url", `${author.url}/v1`);

  const steps = ["npm test", "npm run generate", "npm test"].map((shell) => ({ shell }));
  await session(repo, first, { prompt: "Run the tests", steps });
  const skills = (): string[] => listFolder(repo.path(".claude/skills"));
  await vi.waitFor(() => expect(skills()).toHaveLength(1), { timeout: 60_000, interval: 250 });
  expect(author.requests.at(-1)?.text).toContain("Cannot find module");

  const [name = ""] = skills();
  const [request = ""] = (await session(repo, second, { prompt: "Run the tests in this fresh checkout" })).main;
  expect(told(request)).toMatch(/Skill .*fresh checkout.*npm run generate/);
  // The host's own list of skills has it too.
  expect(withoutNotes(request)).toContain(name);
});

test("a routine is told in Codex when it is asked for, and runs by name in Claude Code", async () => {
  const repo = shop(["claude-code", "codex"]);
  for (const words of ["release", "Time to release", "release it"]) record(repo, [says(words), runs("make stamp")]);
  const { suggestions } = repo.json("review");
  repo.cli("review", "--accept", suggestions.find(({ text }: { text: string }) => text.includes("make stamp")).id);

  const [asked = ""] = (await session(repo, "codex", { prompt: "Please release this" })).main;
  expect(told(asked)).toMatch(/Routine release-routine.*make stamp/);
  const [named = ""] = (await session(repo, "claude-code", { prompt: "/release-routine" })).main;
  expect(withoutNotes(named)).toContain("1. Run `make stamp`.");
});
