import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";
import { learn, MISSING_SCRIPT, Session } from "./session.ts";

const manifest = (tool: string) => ({ "package.json": JSON.stringify({ devDependencies: { [tool]: "1" } }, null, 2) });

function repoThatUsesJest(): Scratch {
  const repo = createRepo(manifest("jest"));
  for (const _ of [1, 2]) learn(repo, "npm test", MISSING_SCRIPT, "npx jest");
  return repo;
}

async function moveToVitest(repo: Scratch): Promise<void> {
  // A file's time is coarser than the journal's.
  await sleep(30);
  repo.write(manifest("vitest"));
  repo.commit();
}

function skillsOf(repo: Scratch): string {
  return readdirSync(repo.root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("SKILL.md") && !file.includes("retired"))
    .map((file) => readFileSync(join(repo.root, file), "utf8"))
    .join("\n");
}

test("advice lapses when its tool leaves the manifest, here and for a teammate", async () => {
  const repo = repoThatUsesJest();
  expect(new Session(repo).before("npm test").deny).toContain("`npx jest` works");
  await moveToVitest(repo);
  const clone = new Scratch(scratchFolder());
  clone.git("clone", "-q", repo.root, ".");
  expect(readdirSync(clone.path(".carryover/memory/failures"))).toHaveLength(1);
  for (const session of [new Session(repo), new Session(clone)]) {
    const heard = [session.brief(), session.before("npm test"), session.fail("npm test", MISSING_SCRIPT)];
    expect(JSON.stringify(heard)).not.toMatch(/jest` works|"deny"/);
  }
  repo.cli("learn");
  expect(skillsOf(repo)).not.toContain("jest");
});

test("learn and prune take lapsed advice out of the shared files", async () => {
  const repo = repoThatUsesJest();
  repo.cli("learn");
  expect(skillsOf(repo)).toContain("npx jest");
  expect(repo.cli("prune")).not.toContain("lapsed");
  await moveToVitest(repo);
  repo.cli("learn");
  expect(skillsOf(repo)).not.toContain("jest");
  expect(repo.cli("prune")).toContain("jest has left package.json");
});

test("the form that works after the move takes the old record's place", async () => {
  const repo = repoThatUsesJest();
  await moveToVitest(repo);
  learn(repo, "npm test", MISSING_SCRIPT, "npx vitest run");
  repo.commit();
  const clone = new Scratch(scratchFolder());
  clone.git("clone", "-q", repo.root, ".");
  expect(new Session(clone).before("npm test").context).toContain("`npx vitest run` works");
});

test("advice lapses when its working form can no longer start, but not when its tests fail", () => {
  const repo = repoThatUsesJest();
  new Session(repo).fail("npx jest", "FAIL cart.test.js\n  ● total\n\nTests:       1 failed, 1 total");
  expect(new Session(repo).before("npm test").deny).toContain("`npx jest` works");
  new Session(repo).fail("npx jest", "sh: 1: jest: not found", { exitCode: 127 });
  expect(JSON.stringify(new Session(repo).before("npm test"))).not.toMatch(/jest|deny/);
});
