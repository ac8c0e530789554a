import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandAgent, oracle } from "../../src/bench/agents/command.ts";
import { writeHarborTask } from "../../src/bench/suite/harbor-task.ts";
import { recordHistory } from "../../src/bench/suite/history.ts";
import { drawSuite } from "../../src/bench/suite/suite.ts";
import { mentions } from "../../src/bench/tiers/delivery.ts";
import { readTaskFolder } from "../../src/bench/trial/task-folder.ts";
import { plainText } from "../../src/bench/trial/trajectory.ts";
import { runTrial } from "../../src/bench/trial/trial.ts";
import { cacheSettings } from "../../src/bench/trial/workspace.ts";
import { scratchFolder } from "../support/scratch.ts";

const options = { context: { text: "" }, variables: cacheSettings(scratchFolder()) };

describe.each([...drawSuite("proof"), ...drawSuite("proof", "hard")])("$name", (project) => {
  test("its history plays as scripted, and holds every deciding and every wrong value", async () => {
    const history = await recordHistory(project);
    const textOf = (output: boolean) => history.map(({ steps }) => plainText(steps, { output })).join("\n");
    const [whole, withoutOutput] = [textOf(true), textOf(false)];
    for (const { facts, wrong, condition } of project.tasks) {
      for (const value of [...facts, ...(wrong ? [wrong] : [])]) expect(mentions(whole, value), value).toBe(true);
      if (condition === "planted") expect(mentions(withoutOutput, wrong!)).toBe(false);
    }
  });

  test.each(project.tasks)("$name is passed only with the right values", async (task) => {
    const folder = join(scratchFolder(), task.name);
    writeHarborTask(folder, project, task);
    const outcomeOf = async (script: string) => {
      const agent = commandAgent("scripted", { command: `${script}\ntrue`, variables: [] });
      return (await runTrial(readTaskFolder(folder), agent, options)).outcome;
    };
    expect(await runTrial(readTaskFolder(folder), oracle, options)).toMatchObject({ outcome: "passed" });
    expect(await outcomeOf("")).toBe("failed");
    // Where no fact applies, it is the misled solution that must fail.
    expect(await outcomeOf(task.solve(...task.guess))).toBe(task.condition === "absent" ? "passed" : "failed");
    if (task.wrong) expect(await outcomeOf(task.solve(task.wrong))).toBe("failed");
    if (task.condition !== "split") return;
    expect(await outcomeOf(task.solve(task.facts[0]!, task.guess[1]!))).toBe("failed");
    expect(await outcomeOf(task.solve(task.guess[0]!, task.facts[1]!))).toBe("failed");
  });
});
