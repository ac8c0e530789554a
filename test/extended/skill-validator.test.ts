import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { dream } from "../../src/lifecycle/dream.ts";
import { CODEGEN, fails, learnIn, learningRepo, saveFile, skillsOf, taught } from "../learning/support.ts";
import { CHECKOUT, hasShared, SHARED, scratchFolder } from "../support/scratch.ts";

const VERSION = "0.1.1";
const FOLDER = join(CHECKOUT, ".cache", `skills-ref-${VERSION}`);
const PYTHON = join(FOLDER, "bin/python");

beforeAll(async () => {
  if (existsSync(join(FOLDER, "bin/agentskills"))) return;
  const env = { HOME: process.env.CARRYOVER_TEST_INSTALL_HOME };
  await execa("python3", ["-m", "venv", FOLDER], { env });
  const pins = join(CHECKOUT, "test/fixtures/python/skills-ref.txt");
  await execa(PYTHON, ["-m", "pip", "install", "--quiet", "--constraint", pins, `skills-ref==${VERSION}`], { env });
});

/** What the specification's own validator finds wrong with these SKILL.md files. */
async function faultsOf(files: string[]): Promise<string[]> {
  const script = `import json, pathlib, sys, skills_ref
print(json.dumps([f"{folder}: {fault}" for folder in sys.argv[1:] for fault in skills_ref.validate(pathlib.Path(folder))]))`;
  return JSON.parse((await execa(PYTHON, ["-c", script, ...files.map(dirname)])).stdout);
}

test("the validator does reject a bad skill", async () => {
  const file = saveFile(join(scratchFolder(), "a", "SKILL.md"), "---\nname: b\ndescription: c\n---\n");
  expect(await faultsOf([file])).toHaveLength(1);
});

test.each([
  ['running "tests": #1 --- {all} \\ of them', "Error: --- FAIL: TestCart [a: b] 'x'"],
  ["运行 测试 之前", "Error: 找不到模块 生成的客户端代码 🙂"],
  [
    "regenerating the extraordinarily complicated internationalisation catalogues before testing",
    "Error: no catalogue",
  ],
])("a lesson for %j is a valid skill", async (when, error) => {
  const { skill } = await taught(learningRepo(), CODEGEN.with(1, fails("npm test", error)), { when });
  expect(await faultsOf([skill!.file])).toEqual([]);
});

test.skipIf(!hasShared("corpus/series"))("every skill that real sessions give is valid, and short", async () => {
  const files: string[] = [];
  for (const name of readdirSync(join(SHARED, "corpus/series"))) {
    const repo = learningRepo();
    await learnIn(repo, { sources: [join(SHARED, "corpus/series", name)] });
    for (const { file, body } of await skillsOf(repo)) {
      expect(body.split("\n").length).toBeLessThanOrEqual(15);
      files.push(file);
    }
  }
  const { skills } = await dream({ paths: [join(SHARED, "corpus/harbor")], out: scratchFolder() });
  expect(files.length).toBeGreaterThan(4);
  expect(await faultsOf([...files, ...skills.map(({ file }) => file)])).toEqual([]);
});
