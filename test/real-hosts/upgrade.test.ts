import { chmodSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { eventsOf } from "../support/journals.ts";
import { launcherOf } from "../support/relay.ts";
import { BIN, CHECKOUT, Scratch } from "../support/scratch.ts";
import { keep } from "../support/store.ts";
import { DRIVERS, REAL_HOSTS } from "./support/drivers.ts";
import { session, shop, told } from "./support/session.ts";

/** Gives the repository every file that `init` of version 0.1.0 wrote, for all hosts. The package was then replaced. */
function wireAsFirstRelease(repo: Scratch): void {
  const text = readFileSync(join(CHECKOUT, "test/fixtures/wiring-0.1.0.json"), "utf8")
    .replaceAll("<HOME>", repo.home)
    .replaceAll("<PROGRAM>", BIN)
    .replaceAll("<NODE>", join(dirname(process.env.CARRYOVER_TEST_PRELOAD!), "node"));
  const files = JSON.parse(text);
  repo.write(files.repo);
  new Scratch(repo.home, "").write(files.home);
  chmodSync(launcherOf(repo), 0o755);
}

test.each(REAL_HOSTS)(
  "%s works with the wiring of 0.1.0, and stops an edit once doctor has upgraded it",
  async (name) => {
    const repo = shop([]);
    wireAsFirstRelease(repo);
    repo.cli("remember", "The ledger rounds half to even");
    const before = await session(repo, name, { prompt: "Look around", steps: [{ shell: "echo hello" }] });
    expect(told(before.main[0])).toContain("half to even");
    expect(eventsOf(repo, DRIVERS[name].host, "command")).toHaveLength(1);

    const remedies = (...flags: string[]): string[] =>
      repo.json("doctor", ...flags).findings.map((one: any) => one.remedy);
    expect(remedies()).toContainEqual(expect.stringContaining("doctor --fix"));
    remedies("--fix");
    expect(remedies()).not.toContainEqual(expect.stringContaining("doctor --fix"));
    if (name === "codex") {
      expect(remedies()).toContainEqual(expect.stringContaining("Hooks need review"));
      // The driver then gives the approvals again.
      for (const file of ["config.toml", "approved"]) rmSync(join(repo.home, ".codex", file));
    }
    await keep(repo, "The schema is generated", { enforce: { edit: "schema.txt" }, when: ["subject"] });
    const after = await session(repo, name, { prompt: "Go on", steps: [{ write: "schema.txt", content: "edited\n" }] });
    expect(told(after.main[1])).toContain("Stopped once");
  },
);
