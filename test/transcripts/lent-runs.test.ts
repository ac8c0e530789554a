import { expect, test } from "vitest";
import { lendingKey, withLentRuns } from "../../src/evidence/lent-runs.ts";
import { readRun } from "../../src/evidence/outcome.ts";
import type { CommandEvent } from "../../src/journal/event.ts";
import { ROOT, timeAt } from "./writers.ts";

const event: CommandEvent = {
  at: timeAt(0),
  kind: "command",
  command: "cd web && bunx tsc | tail",
  status: "ok",
  output: "bash: bunx: command not found",
};

test("a run that another thread judged is used whole, and only for the same result", () => {
  const lent = structuredClone(readRun({ ...event }, ROOT));
  expect(lent).toStrictEqual(readRun({ ...event }, ROOT));
  expect(lent.commands).toContain(lent.culprit);
  withLentRuns(new Map([[lendingKey(event, ROOT), lent]]), () => {
    expect(readRun({ ...event }, ROOT)).toBe(lent);
    expect(readRun({ ...event, output: "" }, ROOT).outcome).not.toBe("failed");
  });
  expect(readRun({ ...event }, ROOT)).not.toBe(lent);
});
