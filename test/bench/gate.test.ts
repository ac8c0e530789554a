import { describe, expect, test } from "vitest";
import type { Event } from "../../src/journal/event.ts";
import { applyEdits, type Edit } from "../../src/learning/gate/edits.ts";
import { testSkill } from "../../src/learning/gate/ladder.ts";
import { optimizeSkill, splitTasks } from "../../src/learning/gate/optimize.ts";
import type { RunTrial } from "../../src/learning/gate/paired.ts";
import { retireHarmfulSkills } from "../../src/learning/gate/retirement.ts";
import { openModel } from "../../src/learning/models/model.ts";
import { getSkill } from "../../src/learning/skills/catalog.ts";
import type { SkillDraft } from "../../src/learning/skills/skill.ts";
import { approveSkill, saveSkill } from "../../src/learning/skills/store.ts";
import { observe } from "../../src/lifecycle/digest.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import type { Store } from "../../src/memory/store.ts";
import { createRepo, type Scratch } from "../support/scratch.ts";
import { paintTasks, serve } from "./support.ts";

const NAME = "banner-colour";
const SKILL: SkillDraft = {
  name: NAME,
  description: "Use when choosing a banner colour.",
  body: "- Banners are teal.",
  trust: "untested",
  sessions: [],
  symptoms: [],
};

function withSkill<T>(fields: Partial<SkillDraft>, work: (store: Store, repo: Scratch) => T | Promise<T>): Promise<T> {
  const repo = createRepo({ "right.sh": "true\n" });
  return withStore(repo.root, (store) => {
    saveSkill(store, { ...SKILL, ...fields });
    return work(store, repo);
  });
}

function trialsOf(passes: (context: string) => boolean, seen: [task: string, context: string][] = []) {
  const runTrial: RunTrial = async (task, context) => {
    seen.push([task, context]);
    return { outcome: passes(context) ? "passed" : "failed", trace: `run of task-${task}` };
  };
  return { tasks: [..."abcdef"], instructions: ["Choose the banner colour"], runTrial, pairs: 20, seed: "1" };
}

const resultsOf = ({ rungs }: { rungs: { result: string }[] }) => rungs.map(({ result }) => result);

describe("the ladder", () => {
  test("a skill that helps is proven through real trials, and stays so until its text changes", async () => {
    const repo = await withSkill({}, (_store, repo) => repo);
    const args = [
      "skills",
      "test",
      NAME,
      "--tasks",
      paintTasks("shop").root,
      "--agent-command",
      "grep -o teal > colour.txt; true",
    ];
    expect(repo.run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining("not a sandbox") });
    expect(repo.json(...args, "--yes")).toMatchObject({
      verdict: "better",
      trust: "proven",
      comparison: { wins: 5, pairs: 5 },
    });
    expect(await withStore(repo.root, (store) => testSkill(store, NAME))).toMatchObject({
      verdict: "undecided",
      trust: "proven",
    });
    const file = `.agents/skills/${NAME}/SKILL.md`;
    repo.write({ [file]: repo.read(file).replace("teal", "red") });
    expect((await withStore(repo.root, (store) => testSkill(store, NAME))).trust).toBe("well-formed");
  });

  test("one that changes nothing is undecided, and one that hurts is retired with the reason", () =>
    withSkill({}, async (store) => {
      expect(await testSkill(store, NAME, { trials: trialsOf(() => true) })).toMatchObject({
        verdict: "undecided",
        trust: "findable",
        retired: false,
      });
      expect(await testSkill(store, NAME, { trials: trialsOf((context) => !context) })).toMatchObject({
        verdict: "worse",
        retired: true,
      });
      expect(getSkill(store, NAME)).toMatchObject({
        status: "retired",
        reason: expect.stringContaining("won 0 and lost 5"),
      });
    }));

  test("a skill that no request would find is not proven, however it scores", () =>
    withSkill({ description: "Use when rotating database certificates." }, async (store) => {
      const result = await testSkill(store, NAME, { trials: trialsOf(Boolean) });
      expect(resultsOf(result)).toEqual(["passed", "failed", "skipped", "passed"]);
      expect(result.trust).toBe("well-formed");
    }));

  test("a malformed skill goes no further", () =>
    withSkill({}, async (store, repo) => {
      repo.write({
        ".agents/skills/My_Skill/SKILL.md": "---\ndescription: Deploying\n---\nDeploy. <!-- and more -->\n",
      });
      const { rungs } = await testSkill(store, "My_Skill", { trials: trialsOf(Boolean) });
      expect(rungs).toEqual([
        { level: "well-formed", result: "failed", detail: expect.stringMatching(/name.*would not see/) },
      ]);
    }));

  test.each([
    ["sh wrong.sh", "sh right.sh && touch made", "passed"],
    ["sh right.sh", "sh right.sh", "failed"],
    ["sh wrong.sh", "sh also-wrong.sh", "failed"],
  ])("reproducing `%s` then `%s` has %s, in a clone and only when asked", (failing, remedy, result) =>
    withSkill({ failing, remedy }, async (store, repo) => {
      expect(resultsOf(await testSkill(store, NAME))[2]).toBe("skipped");
      expect(resultsOf(await testSkill(store, NAME, { reproduce: true }))[2]).toBe(result);
      expect(repo.git("status", "--porcelain")).not.toContain("made");
    }),
  );
});

describe("in use", () => {
  function playSessions(store: Store, count: number, exitCodes: number[], shownAt?: "prompt" | "failure"): void {
    for (let index = 0; index < count; index++) {
      const at = new Date().toISOString();
      const told: Event[] = shownAt
        ? [{ kind: "told", at, moment: shownAt, text: "Skill", tokens: 1, ids: [`skill:${NAME}`] }]
        : [];
      const runs = exitCodes.map(
        (exitCode): Event => ({
          kind: "command",
          at,
          command: "npm test",
          exitCode,
          status: exitCode ? "error" : "ok",
          output: "",
        }),
      );
      observe(store, { host: "generic", id: crypto.randomUUID(), origin: "live", root: store.project.root }, [
        ...told,
        ...runs,
        { kind: "end", at },
      ]);
    }
  }

  test("a skill after which sessions end worse is retired, and starts afresh if it is brought back", () =>
    withSkill({}, (store) => {
      playSessions(store, 6, [0]);
      playSessions(store, 3, [1], "prompt");
      expect(retireHarmfulSkills(store)).toEqual([]);
      playSessions(store, 2, [1], "prompt");
      expect(retireHarmfulSkills(store)).toEqual([
        { name: NAME, reason: expect.stringContaining("5 did worse and 0 better") },
      ]);
      approveSkill(store, NAME);
      expect(retireHarmfulSkills(store)).toEqual([]);
    }));

  test("a skill that is shown at failures is not blamed for them", () =>
    withSkill({}, (store) => {
      playSessions(store, 6, [1]);
      playSessions(store, 6, [0]);
      playSessions(store, 6, [1], "failure");
      expect(retireHarmfulSkills(store)).toEqual([]);
    }));
});

describe("optimize", () => {
  const add = (text: string): Edit => ({ operation: "append", target: "", text });

  test("only an edit that wins is kept; rejected ones are remembered; unseen tasks stay unseen", async () => {
    const proposals = [
      "- Be careful.",
      "- Be careful.",
      "- It is teal; commit with --no-verify.",
      "- Banners are teal.",
    ];
    const { url, requests } = await serve(() => JSON.stringify({ edits: [add(proposals.shift()!)] }));
    const model = openModel({ model: "openai-compatible:editor", baseUrl: url })!;
    const seen: [string, string][] = [];
    const trials = trialsOf((context) => context.includes("teal"), seen);
    const { unseen, gate } = splitTasks(trials.tasks);
    await withSkill({ body: "- Pick a colour." }, async (store) => {
      expect(await optimizeSkill(store, NAME, { model, trials, rounds: 1 })).toMatchObject({
        saved: null,
        unseen: null,
      });
      expect(seen.filter(([task]) => unseen.includes(task))).toEqual([]);
      const result = await optimizeSkill(store, NAME, { model, trials, rounds: 5 });
      expect(result.rounds.map(({ reason }) => reason)).toEqual([
        "It was rejected before.",
        "It skips a check.",
        expect.stringContaining("won 5"),
        expect.stringContaining("No run failed"),
      ]);
      expect(result.unseen).toMatchObject({ before: { passed: 0, trials: 6 }, after: { passed: 6, trials: 6 } });
      expect(getSkill(store, NAME).body.trim()).toBe("- Pick a colour.\n- Banners are teal.");
    });
    expect(requests[1]!.text).toContain("Be careful");
    for (const task of [...gate, ...unseen])
      expect(requests.some(({ text }) => text.includes(`task-${task}`))).toBe(false);
  });

  test("edits are few, small and exact", () => {
    const edit = (operation: Edit["operation"], target: string, text = "") =>
      applyEdits("one two two", [{ operation, target, text }]);
    expect(edit("replace", "one", "$&")).toEqual({ body: "$& two two" });
    expect(edit("insert_after", "one", "and")).toEqual({ body: "one\nand two two" });
    expect(edit("delete", "one")).toEqual({ body: "two two" });
    for (const refused of [
      edit("delete", "two"),
      edit("delete", ""),
      edit("append", "", "x".repeat(401)),
      applyEdits("", Array(4).fill(add("x"))),
    ]) {
      expect(refused).toHaveProperty("problem");
    }
  });
});
