import { beforeAll, describe, expect, test } from "vitest";
import {
  dominantTrapSessions,
  figuresOf,
  isDominantTrap,
  type Project,
  readLabels,
  replayCorpus,
  type Share,
} from "../../benchmarks/failures/score.ts";
import type { Replayed } from "../../src/lifecycle/replay.ts";
import { hasShared } from "../support/scratch.ts";

const ratio = ([part, whole]: Share) => part / whole;

// Scored against the labels with benchmarks/failures/corrections.json. docs/measurements.md gives the figures without it.
describe.skipIf(!hasShared("corpus/series"))("failure memory on recorded sessions", () => {
  let projects: Project[];
  let all: Replayed[];
  const figures = (calls: Replayed[]) => figuresOf(calls, readLabels({ corrected: true }));

  beforeAll(() => {
    projects = replayCorpus();
    all = projects.flatMap(({ calls }) => calls);
  });

  test("warnings are right, also without the one trap that would carry the figure", () => {
    expect(ratio(figures(all).right)).toBeGreaterThanOrEqual(0.9);
    const { right } = figures(all.filter((call) => !isDominantTrap(call)));
    expect(right[1]).toBeGreaterThanOrEqual(5);
    expect(ratio(right)).toBeGreaterThanOrEqual(0.75);
  });

  test("every stop says what to do instead", () => {
    expect(ratio(figures(all).advised)).toBe(1);
  });

  test("the guard is quiet where there is little to say, and not where there is much", () => {
    const quiet = projects.filter(({ calls }) => !calls.some(isDominantTrap)).flatMap(({ calls }) => calls);
    expect(ratio(figures(quiet).spoke)).toBeLessThanOrEqual(0.01);
    expect(dominantTrapSessions(all, readLabels({ corrected: false }))[0]).toBeGreaterThanOrEqual(50);
  });

  test("repeats are caught and hidden failures are seen", () => {
    expect(figures(all).repeats[0]).toBeGreaterThanOrEqual(157);
    expect(ratio(figures(all).hidden)).toBeGreaterThanOrEqual(0.9);
  });

  test("a project gains at most one record for three sessions", () => {
    for (const { name, records, sessions } of projects) expect(records.length, name).toBeLessThanOrEqual(sessions / 3);
    expect(projects.flatMap(({ records }) => records)).toContainEqual(
      expect.stringMatching(/^`rtk bun` fails .*`bun run \S+` works$/),
    );
  });
});
