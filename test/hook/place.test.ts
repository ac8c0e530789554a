import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { deliver } from "../hosts/deliver.ts";
import { DIALECTS } from "../hosts/dialects.ts";
import { eventsOf } from "../support/journals.ts";
import { createRepo, scratchFolder } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

test("a repository that was opened through a link has its edits and commands inside it", () => {
  const repo = createRepo({ "a.js": "" });
  const cwd = join(scratchFolder(), "link");
  symlinkSync(repo.root, cwd, "junction");
  for (const host of HOST_NAMES) {
    const dialect = DIALECTS[host]({ id: "one", cwd, transcript: join(repo.home, host) });
    for (const sent of [...dialect.edited(join(cwd, "a.js")), dialect.ran("make", 0, "")]) deliver(host, sent);
    expect(eventsOf(repo, host, "edit"), host).toMatchObject([{ paths: ["a.js"] }]);
    expect(eventsOf(repo, host, "command"), host).toMatchObject([{ cwd: "." }]);
  }
});

test.each(["claude-code", "cursor"] as const)(
  "%s stays with its project in a submodule, but not in a worktree",
  (host) => {
    const repo = createRepo();
    repo.git("init", "-q", "lib");
    repo.git("worktree", "add", "-q", "side");
    vi.stubEnv("CLAUDE_PROJECT_DIR", repo.root);
    for (const folder of ["lib", "side"]) {
      const [payload] = DIALECTS[host]({ id: "one", cwd: repo.root, transcript: "" }).ran("make", 0, "");
      deliver(host, [{ ...payload, cwd: repo.path(folder) }]);
    }
    expect(eventsOf(repo, host, "command")).toMatchObject([{ cwd: "lib" }, { cwd: "." }]);
  },
);
