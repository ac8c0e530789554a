import { expect, test } from "vitest";
import { corpusHash, drawSuite, HALVES, TEMPLATES } from "../../src/bench/suite/suite.ts";
import { MEMORY_TYPES } from "../../src/bench/suite/template.ts";
import { mentions } from "../../src/bench/tiers/delivery.ts";

test("each half has five tasks of each memory type with a deciding fact, in every language and condition", () => {
  expect(new Set(TEMPLATES.map(({ name }) => name)).size).toBe(TEMPLATES.length);
  for (const half of HALVES) {
    const templates = TEMPLATES.filter((template) => template.half === half);
    for (const memory of MEMORY_TYPES) {
      expect(templates.filter((each) => each.memory === memory && each.condition !== "absent")).toHaveLength(5);
    }
    expect(new Set(templates.map(({ language }) => language)).size).toBe(4);
    expect(new Set(templates.map(({ condition }) => condition)).size).toBe(5);
  }
});

test.each(["1", "2", "another"])("with seed %s, no deciding value is in a prompt or a repository", (seed) => {
  for (const { files, tasks, sessions } of drawSuite(seed)) {
    const visible = JSON.stringify([files, tasks.map(({ prompt }) => prompt)]);
    for (const { facts, wrong, gold, history, condition } of tasks) {
      for (const value of [...facts, wrong ?? []].flat()) expect(mentions(visible, value), value).toBe(false);
      for (const fact of facts) expect(mentions(gold, fact)).toBe(true);
      if (condition === "split") expect(mentions(JSON.stringify(history[0]), facts[1]!)).toBe(false);
      const places = history.map((session) => sessions.indexOf(session));
      expect(places).toEqual(places.toSorted((a, b) => a - b));
    }
  }
});

test("about a third of the past sessions are relevant", () => {
  const projects = drawSuite("1");
  const relevant = projects.flatMap(({ tasks }) => tasks.flatMap(({ history }) => history));
  expect([relevant.length, projects.flatMap(({ sessions }) => sessions).length]).toEqual([50, 142]);
});

test("the seed alone decides the values", () => {
  const factsOf = (seed: string) => drawSuite(seed).flatMap(({ tasks }) => tasks.flatMap(({ facts }) => facts));
  expect(factsOf("1")).toEqual(factsOf("1"));
  expect(new Set([...factsOf("1"), ...factsOf("2")]).size).toBe(factsOf("1").length * 2);
});

// The published held-out score means something only while these tasks stay as they were first committed.
test("the held-out half is unchanged", () => {
  expect(corpusHash(drawSuite("1").filter(({ name }) => name.startsWith("held-out")))).toBe("407b8831c1512315");
});
