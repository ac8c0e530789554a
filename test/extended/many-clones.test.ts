import { join } from "node:path";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { createRepo, Scratch, scratchFolder } from "../support/scratch.ts";

const CLONES = 50;

test(`${CLONES} clones that each learn merge by plain git, with no conflict, loss or twin`, () => {
  const origin = createRepo({ "package.json": JSON.stringify({ scripts: { "test:unit": "node --test" } }) });
  const clones = Array.from({ length: CLONES }, (_, index) => {
    const clone = new Scratch(join(scratchFolder(), "clone"));
    origin.git("clone", "-q", origin.root, clone.root);
    const agent = new Agent(clone);
    agent.ran("npm test", 1, 'npm error Missing script: "test"');
    agent.ran("npm run test:unit", 0, "# pass 1\n# fail 0");
    agent.stop();
    clone.cli("remember", "Never force-push", "--kind", "constraint");
    clone.cli("remember", `Shard s${index} holds one region`);
    clone.commit();
    return clone;
  });
  for (const clone of clones) origin.git("pull", "-q", "--no-rebase", "--no-edit", clone.root, "main");

  expect(origin.git("ls-files", ".carryover/memory").trim().split("\n")).toHaveLength(CLONES * 3);
  expect(origin.json("recall", "--kind", "fact", "--limit", "999").results).toHaveLength(CLONES);
  const brief = origin.cli("resume");
  expect(brief.match(/Never force-push/g)).toHaveLength(1);
  expect(brief.match(/^Avoid: .*npm test/gm)).toHaveLength(1);
});
