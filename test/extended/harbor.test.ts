import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { reportOn } from "../../src/bench/report/report.ts";
import { recipeLines } from "../bench/support.ts";
import { CHECKOUT, cleanEnv, createRepo, hasShared, SHARED } from "../support/scratch.ts";

const VERSION = "0.26.0";
const FOLDER = join(CHECKOUT, ".cache", `harbor-${VERSION}`);
const PYTHON = join(FOLDER, "bin/python");

/** Harbor needs Python 3.12 or later. */
beforeAll(async () => {
  if (existsSync(join(FOLDER, "bin/harbor"))) return;
  const env = { HOME: process.env.CARRYOVER_TEST_INSTALL_HOME };
  const python = ["python3.14", "python3.13", "python3.12"].find((name) => spawnSync(name, ["-V"]).status === 0);
  if (python) await execa(python, ["-m", "venv", FOLDER], { env });
  else await execa("micromamba", ["create", "-y", "-p", FOLDER, "-c", "conda-forge", "python=3.12", "pip"], { env });
  const pins = join(CHECKOUT, "test/fixtures/python/harbor.txt");
  await execa(PYTHON, ["-m", "pip", "install", "--quiet", "--no-compile", "--constraint", pins, `harbor==${VERSION}`], {
    env,
  });
});

const repo = createRepo();
const env = {
  ...cleanEnv(repo.home),
  PATH: join(FOLDER, "bin") + delimiter + process.env.PATH,
  HARBOR_TELEMETRY: "0",
  LITELLM_LOCAL_MODEL_COST_MAP: "True",
};
const inRepo = { cwd: repo.root, env, extendEnv: false, stdin: "ignore" } as const;

const CHECK_EXPORT = `
import json, pathlib
from harbor.models.task.task import Task
from harbor.utils.trajectory_validator import TrajectoryValidator
folders = sorted(pathlib.Path("out/arms").glob("*/*"))
assert all(Task.is_valid_dir(folder) for folder in folders)
sessions = list(pathlib.Path("out/history").glob("*/*.json"))
for session in sessions:
    validator = TrajectoryValidator()
    assert validator.validate(session), validator.get_errors()
tasks = {f"{folder.parent.name} {Task(folder).name}": Task(folder).instruction for folder in folders}
print(json.dumps({"sessions": len(sessions), "tasks": tasks}))
`;

test("Harbor's own package loads every exported task and validates every past session", async () => {
  const exported = repo.json("bench", "export", "out");
  expect(exported.skipped).toEqual([]);
  const { sessions, tasks } = JSON.parse((await execa(PYTHON, ["-c", CHECK_EXPORT], inRepo)).stdout);
  expect(Object.keys(tasks)).toHaveLength(32 * 7);
  expect(sessions).toBeGreaterThan(100);
  expect(tasks["none carryover/branch-name"].trim()).toBe("Start a branch for the discount work.");
  expect(tasks["gold carryover/branch-name"]).toContain("wants branches named");
  expect(existsSync(repo.path("out/arms/search/branch-name/environment/home/past-sessions/session-01.json"))).toBe(
    true,
  );
});

test("Harbor accepts each of its commands in the Terminal-Bench recipe", async () => {
  const skill = '---\nname: a\ndescription: "A skill."\n---\nBody.\n';
  repo.write({ "own/.agents/skills/a/SKILL.md": skill, "strong/.agents/skills/a/SKILL.md": skill });
  const settings = recipeLines().filter((line) => /^[A-Z]+=/.test(line));
  const runs = recipeLines().filter((line) => line.startsWith("harbor "));
  expect(runs).toHaveLength(3);
  for (const run of runs) {
    const { stdout } = await execa("bash", ["-ec", [...settings, `${run} --print-config`].join("\n")], inRepo);
    expect(JSON.parse(stdout)).toMatchObject({ n_attempts: 3 });
  }
});

test.skipIf(!hasShared("corpus/harbor"))("a real Harbor job scores 10 of 20", () => {
  expect(reportOn([join(SHARED, "corpus/harbor")])).toMatchObject({ passed: 10, trials: 20, errors: [], skipped: [] });
});
