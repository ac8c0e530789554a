import { stringify } from "smol-toml";
import { COMMIT_WORKSPACE, CONTAINER, writeFiles } from "../trial/workspace.ts";
import type { SuiteProject, SuiteTask } from "./suite.ts";
import type { Files } from "./template.ts";

const SUITE_LIMITS = { agentSeconds: 300, verifierSeconds: 300 };

const IMAGES: Record<SuiteTask["language"], string> = {
  javascript: "node:22-bookworm",
  python: "python:3.12-bookworm",
  go: "golang:1.23-bookworm",
  shell: "buildpack-deps:bookworm-scm",
};

function dockerfile({ language }: SuiteTask): string {
  return `FROM ${IMAGES[language]}
ENV PATH=${CONTAINER.home}/.local/bin:$PATH
COPY home/ ${CONTAINER.home}/
COPY workspace/ ${CONTAINER.workspace}/
WORKDIR ${CONTAINER.workspace}
RUN git config --global user.name Developer && git config --global user.email developer@example.com
RUN ${COMMIT_WORKSPACE}
`;
}

const TEST_SCRIPT = `#!/bin/bash
cd ${CONTAINER.workspace}
if bash -e /tests/check.sh; then reward=1; else reward=0; fi
echo $reward > /logs/verifier/reward.txt
`;

function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
}

/** Writes a task as Harbor reads it. `instruction` replaces the bare prompt, and `home` adds to the home folder. */
export function writeHarborTask(
  folder: string,
  project: SuiteProject,
  task: SuiteTask,
  { instruction = task.prompt, home = {} }: { instruction?: string; home?: Files } = {},
): void {
  const { name, half, memory, language, condition } = task;
  writeFiles(folder, {
    "instruction.md": `${instruction}\n`,
    "task.toml": stringify({
      schema_version: "1.4",
      task: { name: `carryover/${name}` },
      metadata: { half, memory, language, condition },
      agent: { timeout_sec: SUITE_LIMITS.agentSeconds },
      verifier: { timeout_sec: SUITE_LIMITS.verifierSeconds },
      environment: { workdir: CONTAINER.workspace, cpus: 1, memory_mb: 2048 },
    }),
    "environment/Dockerfile": dockerfile(task),
    ...under("environment/workspace", project.files),
    // Docker cannot copy a folder that does not exist.
    ...under("environment/home", { ".hushlogin": "", ...project.machine, ...home }),
    "tests/test.sh": TEST_SCRIPT,
    "tests/check.sh": `${task.verify}\n`,
    "solution/solve.sh": `#!/bin/bash\n${task.solve(...(task.facts.length > 0 ? task.facts : task.guess))}\n`,
  });
}
