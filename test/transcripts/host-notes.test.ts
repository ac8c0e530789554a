import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { createRepo, Scratch } from "../support/scratch.ts";

function machine() {
  const repo = createRepo({}, { name: "my shop" });
  const home = new Scratch(repo.home, "");
  let sessions = 0;
  return {
    repo,
    home,
    claude: `.claude/projects/${repo.root.replace(/[^a-z0-9]/gi, "-")}/memory`,
    records: (): string[] =>
      repo
        .json("recall")
        .results.map(({ kind, scope, text }: any) => `${kind} ${scope} ${text}`)
        .sort(),
    briefFor(host: string): string {
      const event = host === "gemini" ? "BeforeAgent" : "SessionStart";
      const payload = { session_id: `s${sessions++}`, cwd: repo.root, hook_event_name: event, prompt: "Go on" };
      return repo.run(["hook", host], { input: JSON.stringify(payload) }).stdout;
    },
  };
}

const group = (folder: string, knowledge: string): string => `# Task Group: releases

scope: Cutting a release.
applies_to: cwd=${folder}; reuse_rule=safe in this checkout

## Task 1: cut 2.0, success

### keywords

- release, tag

## Reusable knowledge

- ${knowledge} [Task 1]
`;

test("Codex's memories give this project's conclusions and the user's preferences, and Gemini CLI's its accepted notes", () => {
  const { repo, home, records } = machine();
  home.write({
    ".codex/memories/MEMORY.md": [
      `${group(repo.root, "Tags are signed")}\n## User preferences\n\n- Small commits\n  - one idea each [Task 1][Task 2]\n`,
      group(`${repo.root} two`, "Tags are bare"),
      group(`/srv/api and \`${repo.path("web")}\``, "Assets are hashed"),
    ].join("\n"),
    ".codex/memories/memory_summary.md":
      "v1\n\n## User Profile\n\nWorks late.\n\n## User preferences\n\n- Terse answers\n",
    ".gemini/tmp/shop/.project_root": repo.root,
    ".gemini/tmp/shop/memory/MEMORY.md": "- [Database](db.md)\n",
    ".gemini/tmp/shop/memory/db.md": "The local database is on port 5544.\n",
    ".gemini/tmp/shop/memory/skills/draft.md": "An unreviewed draft.\n",
    ".gemini/tmp/other/.project_root": `${repo.root} two`,
    ".gemini/tmp/other/memory/MEMORY.md": "Another project.\n",
  });
  for (const folder of [".codex/memories", ".gemini/tmp/shop/memory"]) {
    expect(repo.json("import", "--dry-run", home.path(folder)).migrated).toMatchObject([
      { format: folder.includes("codex") ? "codex-memory" : "gemini-memory" },
    ]);
  }
  repo.cli("import");
  expect(records()).toEqual([
    "fact personal The local database is on port 5544.",
    "fact project Assets are hashed",
    "fact project Tags are signed",
    "preference personal Small commits\n  - one idea each",
    "preference personal Terse answers",
  ]);
});

test("new notes reach the other hosts without an import, and no host is told what it loads itself", () => {
  const { repo, home, claude, briefFor } = machine();
  home.write({
    [`${claude}/MEMORY.md`]: "- [Freeze](freeze.md)\n",
    [`${claude}/freeze.md`]: "---\ntype: project\n---\nMerges freeze on Fridays.\n",
    [`${claude}/unlisted.md`]: "---\ntype: project\n---\nInvoices are immutable.\n",
    ".codex/memories/MEMORY.md": group(repo.root, "Tags are signed"),
    ".gemini/tmp/shop/.project_root": repo.root,
    ".gemini/tmp/shop/memory/MEMORY.md": "Staging listens on 5544.\n",
  });
  briefFor("codex");
  // A busy machine may outlast the brief's wait.
  return expect
    .poll(
      () =>
        ["claude-code", "codex", "gemini"].map((host) =>
          briefFor(host)
            .match(/Fridays|Invoices|signed|5544/g)
            ?.sort(),
        ),
      { timeout: 60_000 },
    )
    .toEqual([
      ["5544", "Invoices", "signed"],
      ["5544", "Fridays", "Invoices"],
      ["Fridays", "Invoices", "signed"],
    ]);
});

test("after a turn, a changed note replaces its copy and a dropped one goes, unless the user has pinned it", async () => {
  const { repo, home, claude, records } = machine();
  const notes = { port: "The port is 80.", freeze: "Merges freeze on Fridays.", tags: "Tags are signed." };
  for (const [name, text] of Object.entries(notes)) home.write({ [`${claude}/${name}.md`]: text });
  repo.cli("import");
  repo.cli("pin", repo.json("recall", "signed").results[0].id);
  home.write({ [`${claude}/port.md`]: "The port is 8080." });
  for (const name of ["freeze", "tags"]) rmSync(home.path(`${claude}/${name}.md`));
  new Agent(repo).stop();
  await expect
    .poll(records, { timeout: 60_000 })
    .toEqual(["fact project Tags are signed.", "fact project The port is 8080."]);
});
