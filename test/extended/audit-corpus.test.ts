import { join } from "node:path";
import { expect, test } from "vitest";
import { createRepo, hasShared, SHARED } from "../support/scratch.ts";

const SERIES = "corpus/series/context-evaluator";

test.skipIf(!hasShared(SERIES))("a real history contradicts the order to prefix every command", () => {
  const repo = createRepo({ "CLAUDE.md": "# Tools\n\nAlways prefix commands with `rtk`.\n" });
  expect(repo.json("audit").findings).toEqual([]);
  repo.cli("import", join(SHARED, SERIES));
  expect(repo.json("audit").findings).toEqual([
    {
      file: "CLAUDE.md",
      line: 3,
      rule: "contradicted",
      message: expect.stringMatching(/63 sessions: `rtk bun` fails/),
    },
  ]);
});
