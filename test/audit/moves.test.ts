import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { createRepo, scratchFolder } from "../support/scratch.ts";
import { auditOf } from "./audit-of.ts";

const filler = (subject: string, lines = 12): string =>
  Array.from({ length: lines }, (_, index) => `- Point ${index} about ${subject}, spelled out at some length.\n`).join(
    "",
  );

const BILLING = `## Billing\n\nAmounts in \`src/billing/tax.ts\` must be whole cents.\n${filler("billing")}`;
const SEARCH = `## Search\n\nSee \`src/search/\`.\n${filler("search")}`;
const COMMANDS = `## Commands\n\nThey work on \`src/billing/\`.\n${filler("commands")}`;
const GUIDE = `# Shop\n\n${BILLING}\n${COMMANDS}\n${SEARCH}`;
const CODE = { "src/billing/tax.ts": "", "src/search/index.ts": "" };

test("a section about one folder becomes the host's own scoped rule, and only on request", async () => {
  const repo = createRepo({ ...CODE, "CLAUDE.md": GUIDE, ".claude/rules/search.md": "Mine.\n" });
  expect(repo.cli("audit")).toContain('CLAUDE.md:3 "Billing" to .claude/rules/billing.md');
  expect(repo.git("status", "--porcelain")).toBe("");

  const before = await auditOf(repo, { apply: true });
  expect(repo.read("CLAUDE.md")).toBe(`# Shop\n\n${COMMANDS}\n`);
  expect(repo.read(".claude/rules/billing.md")).toBe(`---\npaths:\n  - "src/billing/**"\n---\n\n${BILLING}`);
  expect(repo.read(".claude/rules/search.md")).toBe("Mine.\n");
  const after = await auditOf(repo);
  expect(after).toMatchObject({ findings: [], moves: [], diff: "" });
  expect(after.hosts[0]!.tokens).toBeLessThan(before.hosts[0]!.tokens / 2);
});

test("a section of a shared file becomes a record, which an agent hears when it touches the folder", async () => {
  const repo = createRepo({ ...CODE, "AGENTS.md": GUIDE });
  symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  const { moves } = await auditOf(repo, { apply: true });
  expect(repo.read("CLAUDE.md")).toContain(
    `## Billing\n\nBefore working in \`src/billing/\`, read \`${moves[0]!.to}\`.`,
  );
  expect(repo.read(moves[0]!.to)).toContain(BILLING);
  expect(await auditOf(repo)).toMatchObject({ findings: [], moves: [] });
  const touch = { tool_name: "Read", tool_input: { file_path: repo.path("src/billing/tax.ts") }, tool_response: {} };
  expect(new Agent(repo).send("PostToolUse", touch)).toContain("whole cents");
});

test.each([
  ["CLAUDE.md", `\ufeff${GUIDE.replaceAll("\n", "\r\n")}`],
  ["AGENTS.md", `${BILLING}${SEARCH.trimEnd()}`],
  ["AGENTS.md", `${GUIDE}\n## History\n\n${filler("the past", 200)}`],
])("git applies the diff of %s to the same bytes as --apply (%#)", async (name, text) => {
  const repo = createRepo({ ...CODE, [name]: text });
  const patch = repo.cli("audit", "--diff");
  await auditOf(repo, { apply: true });
  expect(repo.read(name).length).toBeLessThan(1_500);
  repo.commit();
  execFileSync("git", ["apply", "--reverse"], { cwd: repo.root, input: patch, stdio: "pipe" });
  expect(repo.git("diff", "HEAD~1")).toBe("");
});

test("personal and ignored files stay, and nothing is written through a link out of the repository", async () => {
  const repo = createRepo({ ...CODE, ".gitignore": "GEMINI.md\n", "CLAUDE.local.md": GUIDE, "GEMINI.md": GUIDE });
  repo.write({ ".cursorrules": GUIDE });
  symlinkSync(scratchFolder(), repo.path(".cursor"));
  expect((await auditOf(repo)).moves).toEqual([]);
});

test.each([
  ["its new file would be ignored by git", { ".gitignore": ".claude/\n", "CLAUDE.md": GUIDE }],
  ["its record would be ignored by git", { ".gitignore": ".carryover/\n", "AGENTS.md": GUIDE }],
  ["another tool writes it", { "CLAUDE.md": `<!-- BEGIN kit -->\n${BILLING}\n## Notes\n<!-- END kit -->\n` }],
  ["it is commented out", { "CLAUDE.md": `<!--\n${BILLING}-->\n` }],
])("a section stays if %s", async (_, files) => {
  expect((await auditOf(createRepo({ ...CODE, ...files }))).moves).toEqual([]);
});

test("an underlined heading ends the section that moves", async () => {
  const rest = "Releases\n--------\n\nNever on Fridays.\n";
  const repo = createRepo({ ...CODE, "CLAUDE.md": `${BILLING}\n${rest}` });
  await auditOf(repo, { apply: true });
  expect(repo.read("CLAUDE.md")).toBe(rest);
});
