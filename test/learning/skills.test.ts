import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { skillsForFailure, skillsForPrompt } from "../../src/context/sources/skills.ts";
import type { CommandEvent } from "../../src/journal/event.ts";
import { formatSkill, parseSkill } from "../../src/learning/skills/format.ts";
import type { SkillDraft } from "../../src/learning/skills/skill.ts";
import {
  approveSkill,
  pendingDiff,
  retireSkill,
  saveSkill,
  setTrust,
  undoSkill,
} from "../../src/learning/skills/store.ts";
import { withStore } from "../../src/lifecycle/open.ts";
import { Agent } from "../support/agent.ts";
import { scratchFolder } from "../support/scratch.ts";
import { briefOf } from "../support/store.ts";
import {
  CODEGEN,
  edits,
  FILE,
  fails,
  learnIn,
  learningRepo,
  MISSING_CLIENT,
  NAME,
  record,
  runs,
  says,
  skillsOf,
  taught,
} from "./support.ts";

const DRAFT: SkillDraft = {
  ...{ name: NAME, description: "Use when running the tests in a fresh checkout.", body: "1. Run `npm run codegen`." },
  ...{ basis: "observed-fix", trust: "well-formed", author: "claude:haiku", sessions: ["a"], symptoms: [] },
};
const REVISION = { ...DRAFT, body: "1. Run `make client`." };

describe("the file", () => {
  test("holds any description, and no `---` inside its front matter", () => {
    const piece = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("---", "-----", ": ", '"', "\\", "#"));
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
        const description = `Use ${pieces.join("")}.`;
        const text = formatSkill({ ...DRAFT, description });
        expect(text.split("---")).toHaveLength(3);
        expect(parseSkill(text, NAME)).toMatchObject({ description, authorship: "learned" });
      }),
      { seed: 1 },
    );
  });

  test("is still ours after a checkout with CRLF, and a person's after an edit", () => {
    const text = formatSkill({ ...DRAFT, trust: "proven" });
    expect(parseSkill(text.replaceAll("\n", "\r\n"), NAME)).toMatchObject({ authorship: "learned", trust: "proven" });
    expect(parseSkill(`${text}2. Also lint.\n`, NAME)).toMatchObject({ authorship: "edited", trust: "untested" });
  });

  test("is never written outside the repository", async () => {
    const repo = learningRepo();
    await expect(withStore(repo.root, (store) => saveSkill(store, { ...DRAFT, name: "../../x" }))).rejects.toThrow(
      "cannot name a skill",
    );
    const outside = scratchFolder();
    symlinkSync(outside, repo.path(".agents"), "junction");
    await expect(withStore(repo.root, (store) => saveSkill(store, DRAFT))).rejects.toThrow(
      "leads out of the repository",
    );
    expect(readdirSync(outside)).toEqual([]);
  });
});

test("a change to an edited skill waits as a diff, and its approval can be undone", async () => {
  const repo = learningRepo();
  await withStore(repo.root, (store) => {
    saveSkill(store, DRAFT);
    const edited = `\ufeff${repo.read(FILE)}2. Ask the API team first.\r\n`;
    repo.write({ [FILE]: edited });
    expect(saveSkill(store, REVISION)).toMatchObject({ outcome: "held", reason: expect.stringContaining("a person") });
    expect(setTrust(store, NAME, "proven")).toBe(false);
    expect(repo.read(FILE)).toBe(edited);
    expect(pendingDiff(store, NAME)).toMatch(/^\+1\. Run `make client`\.\s+2\. Ask the API team first/m);
    approveSkill(store, NAME);
    expect(repo.read(FILE)).toMatch(/make client.*\s+2\. Ask the API team/);
    undoSkill(store, NAME);
    expect(repo.read(FILE)).toBe(edited);
    expect(retireSkill(store, NAME, "No.").status).toBe("active");
    expect(saveSkill(store, REVISION).outcome).toBe("unchanged");
  });
});

test.each([
  ["hand-written", "---\nname: x\ndescription: Ours.\n---\nDo it our way.\n"],
  ["unreadable", "Notes, with no front matter"],
])("a skill that is %s is never overwritten", async (_, text) => {
  const repo = learningRepo({ [FILE]: text });
  expect((await taught(repo, CODEGEN)).skill?.outcome).toBe("held");
  expect(repo.read(FILE)).toBe(text);
});

test("a retired skill leaves the hosts' folders and is not learned again, until it is approved", async () => {
  const repo = learningRepo();
  repo.cli("init", "--yes", "--no-import", "--host", "claude-code");
  await taught(repo, CODEGEN);
  expect(repo.read(`.claude/skills/${NAME}/SKILL.md`)).toBe(repo.read(FILE));
  expect(repo.json("skills", "retire", NAME, "--reason", "Checked in now")).toMatchObject({ reason: "Checked in now" });
  await taught(repo, [...CODEGEN, says("No, that is wrong")]);
  expect([FILE, ".claude/skills"].filter((path) => existsSync(repo.path(path)))).toEqual([]);
  expect(repo.cli("skills", "show", NAME)).toContain("retired: Checked in now");
  repo.cli("skills", "approve", NAME);
  expect(repo.read(`.claude/skills/${NAME}/SKILL.md`)).toContain("npm run codegen");
  expect(repo.cli("skills", "list")).toMatch(new RegExp(`${NAME} +active +observed-fix +well-formed`));
});

test("with review on, nothing is used before it is approved", async () => {
  const repo = learningRepo({ ".carryover/config.json": '{ "reviewSkills": true }' });
  await taught(repo, CODEGEN);
  expect(await briefOf(repo)).not.toContain("Skill");
  await withStore(repo.root, (store) => approveSkill(store, NAME));
  expect(await briefOf(repo)).toContain("Skill (when running the tests in a fresh checkout): Run `npm run codegen`");
});

describe("pushing", () => {
  test("a request gets the skills that it meets, three at most, and a near miss gets none", async () => {
    await withStore(learningRepo().root, (store) => {
      for (const verb of ["adding", "editing", "squashing", "reverting"]) {
        const description = `Use when ${verb} a database migration. Not for query changes.`;
        saveSkill(store, { ...DRAFT, name: verb, description });
      }
      const pushed = (prompt: string) => skillsForPrompt(store, prompt).map((line) => line.id);
      expect(pushed("Squash the database migrations from last week")).toEqual([
        "skill:squashing",
        "skill:adding",
        "skill:editing",
      ]);
      expect(pushed("Speed up the database query for orders")).toEqual([]);
      expect(pushed("Add a button to the cart")).toEqual([]);
      saveSkill(store, { ...DRAFT, description: "Use when packing, or when about to run `pack src/price.js`." });
      expect(pushed("Export a check from src/coupons.js")).toEqual([]);
    });
  });

  test("a failure gets the skill that was learned from its error, even after `git clean`", async () => {
    const repo = learningRepo();
    await taught(repo, CODEGEN);
    rmSync(repo.path(".agents"), { recursive: true });
    const pushed = (output: string) =>
      withStore(repo.root, (store) => skillsForFailure(store, fails("node app.js", output) as CommandEvent));
    expect(await pushed(MISSING_CLIENT)).toMatchObject([{ id: `skill:${NAME}`, basis: "observed" }]);
    expect(await pushed("Error: Cannot find module 'left-pad'")).toEqual([]);
  });

  test("a failure gets its skill although the error names the checkout's folder and the home folder", async () => {
    const repo = learningRepo();
    const error = `Error: Cannot find module '${repo.root}/generated/client' imported from ${repo.home}/run.js`;
    await taught(repo, CODEGEN.with(1, fails("npm test", error)));
    const pushed = await withStore(repo.root, (store) =>
      skillsForFailure(store, fails("npm test", error) as CommandEvent),
    );
    expect(pushed).toMatchObject([{ id: `skill:${NAME}` }]);
  });

  test("a teammate's hooks push a committed skill, as the team's", () => {
    const agent = new Agent(learningRepo({ [FILE]: formatSkill({ ...DRAFT, symptoms: [MISSING_CLIENT] }) }));
    expect(agent.prompt("Get the tests running in this fresh checkout")).toContain("[observed-fix, well-formed, team]");
    expect(agent.ran("npm test", 1, MISSING_CLIENT)).toContain("Run `npm run codegen`.");
  });
});

describe("with no model", () => {
  const NO_SCRIPT = fails("npm test", 'npm error Missing script: "test"');
  const RELEASE = [edits("a.ts"), runs("pnpm run codegen"), runs("pnpm run lint")];

  test("proven traps become one skill for each topic, and an order of checks none", async () => {
    const repo = learningRepo();
    record(repo, [NO_SCRIPT, runs("pnpm test"), ...RELEASE]);
    record(repo, [fails("pytest --fast", "pytest: error: unrecognized arguments: --fast"), runs("pytest"), ...RELEASE]);
    expect((await learnIn(repo)).skills.map(({ name }) => name)).toEqual(["use-when-running-tests"]);
    record(repo, RELEASE);
    await learnIn(repo);
    const [testing, ...others] = await skillsOf(repo);
    expect(testing?.body).toMatch(/`pnpm test` works\.\n- `pytest --fast` fails/);
    expect(others).toEqual([]);
    expect((await learnIn(repo)).skills).toEqual([]);
  });

  test("a trap that a model's lesson covers gets no second skill", async () => {
    const repo = learningRepo();
    record(repo, CODEGEN);
    await taught(repo, CODEGEN);
    expect((await learnIn(repo)).skills).toEqual([]);
  });

  test("two traps of one command each keep their line", async () => {
    const repo = learningRepo();
    record(repo, CODEGEN);
    const noSchema = fails("npm test", "Error: Cannot find module './generated/schema'");
    record(repo, [noSchema, runs("npm run schema"), runs("npm test", "12 passing")]);
    await learnIn(repo);
    const { body, description } = (await skillsOf(repo))[0]!;
    expect(body).toMatch(/npm run codegen.*\n.*npm run schema/);
    expect(description).toBe("Use when running tests, or when about to run `npm test`.");
    expect((await learnIn(repo)).skills).toEqual([]);
  });

  test("a teammate hears of a trap once, although a record and a skill both hold it", async () => {
    const [repo, teammate] = [learningRepo(), learningRepo()];
    for (let times = 0; times < 2; times++) record(repo, [NO_SCRIPT, runs("pnpm test")]);
    await learnIn(repo);
    cpSync(repo.path(".agents"), teammate.path(".agents"), { recursive: true });
    expect(await briefOf(teammate)).toContain("Skill (when running tests)");
    cpSync(repo.path(".carryover/memory"), teammate.path(".carryover/memory"), { recursive: true });
    expect((await briefOf(teammate)).match(/`pnpm test` works/g)).toHaveLength(1);
  });

  test("a failure that was never got past, or was ended by editing code, makes no skill", async () => {
    const repo = learningRepo();
    record(repo, [NO_SCRIPT]);
    record(repo, [fails("pytest", "AssertionError: 3 != 4"), edits("cart.py"), runs("pytest")]);
    expect((await learnIn(repo)).skills).toEqual([]);
  });

  test("a trap's skill is retired when the command works again", async () => {
    const repo = learningRepo();
    record(repo, [NO_SCRIPT, runs("pnpm test")]);
    await learnIn(repo);
    record(repo, [runs("npm test")]);
    await learnIn(repo);
    expect(await skillsOf(repo)).toMatchObject([{ status: "retired" }]);
  });

  test("what is true only of this machine stays out of the tree", async () => {
    const repo = learningRepo();
    record(repo, [fails("python report.py", "bash: python: command not found"), runs("python3 report.py")]);
    await learnIn(repo);
    expect(await skillsOf(repo)).toMatchObject([{ name: "use-when-running-python-on-this-machine", shared: false }]);
  });
});
