import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { createRepo, Scratch } from "../support/scratch.ts";
import { auditOf, findingsOf } from "./audit-of.ts";

const skill = `---\nname: release\ndescription: >\n  ${"Cut a release. ".repeat(10)}\n---\n${"A long body.\n".repeat(300)}`;

test("lists what each host loads at every start, and nothing that waits for a path", async () => {
  const repo = createRepo({
    "AGENTS.md": "Shared.\n",
    "CLAUDE.md": "@AGENTS.md\nSee @docs/style.md. Not `@docs/quoted.md`, nor me@docs/quoted.md\n",
    "docs/style.md": "@../CLAUDE.md\n@deep.md\n",
    "docs/deep.md": "Deep.\n",
    "docs/quoted.md": "Quoted.\n",
    ".claude/rules/team/always.md": "Always.\n",
    ".claude/rules/scoped.md": "\ufeff---\r\npaths:\r\n  - docs/**\r\n---\r\nScoped.\r\n",
    ".github/copilot-instructions.md": "Copilot.\n",
    ".github/instructions/all.instructions.md": '---\napplyTo: "**"\n---\nAll.\n',
    ".github/instructions/ts.instructions.md": '---\napplyTo: "**/*.ts"\n---\nSome.\n',
    ".cursor/rules/always.mdc": "---\nglobs: *.ts\nalwaysApply: true\n---\nAlways.\n",
    ".cursor/rules/asked.mdc": "---\nalwaysApply: false\n---\nAsked.\n",
    ".gemini/settings.json": '{ "context": { "fileName": ["AGENTS.md", "GEMINI.md"] } }',
    "GEMINI.md": "Gemini.\n",
    ".clinerules": "Read the memory bank.\n",
    "memory-bank/progress.md": "Progress.\n",
    ".agents/skills/release/SKILL.md": skill,
  });
  symlinkSync("..", repo.path(".claude/rules/team/loop"));
  symlinkSync("self.md", repo.path(".claude/rules/self.md"));
  const { hosts, findings } = await auditOf(repo);
  const listed = Object.fromEntries(hosts.map(({ host, files }) => [host, files.map(({ file }) => file).join(" ")]));
  const release = ".agents/skills/release/SKILL.md";
  expect(listed).toEqual({
    "claude-code": "CLAUDE.md AGENTS.md docs/style.md docs/deep.md .claude/rules/team/always.md",
    codex: `AGENTS.md ${release}`,
    copilot: `AGENTS.md CLAUDE.md GEMINI.md .github/copilot-instructions.md .github/instructions/all.instructions.md ${release}`,
    gemini: `AGENTS.md GEMINI.md ${release}`,
    opencode: `AGENTS.md ${release}`,
    cursor: `AGENTS.md .cursor/rules/always.mdc ${release}`,
    cline: `AGENTS.md .clinerules memory-bank/progress.md ${release}`,
  });
  const [codex, gemini] = ["codex", "gemini"].map((name) => hosts.find(({ host }) => host === name)!.files.at(-1)!);
  expect(gemini!.tokens).toBeGreaterThan(codex!.tokens);
  expect(gemini!.tokens).toBeLessThan(100);
  expect(findings).toEqual([]);
});

test("a 331 KB file is the first finding, and --check fails for it", () => {
  const line = (index: number) => `- Rule ${index}: keep \`src/gone${index}.ts\` tidy, and say why in the commit.\n`;
  const text = Array.from({ length: 6_000 }, (_, index) => line(index)).join("");
  const repo = createRepo({ "AGENTS.md": text.slice(0, 331 * 1024), "CLAUDE.md": "Short.\n".repeat(201) });
  const { status, stdout } = repo.run(["audit", "--check", "--json"]);
  const { findings, hosts } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(findings[0]).toMatchObject({ file: "AGENTS.md", line: 1, rule: "too-long" });
  expect(findings[0].message).toMatch(/331 KB.*Codex reads only the first 9\.7%/);
  expect(findings[1]).toMatchObject({ file: "CLAUDE.md", rule: "too-long" });
  expect(hosts.find(({ host }: any) => host === "cursor").share).toBeGreaterThan(0.3);
  expect(repo.cli("audit")).toMatch(/^\d+ findings:\n {2}AGENTS\.md:1 \[too-long\][\s\S]*more: --json/);
});

test("200 lines pass --check, and the user's own file is counted", () => {
  const repo = createRepo({ "AGENTS.md": "Short.\n".repeat(200) });
  new Scratch(repo.home).write({ ".claude/CLAUDE.md": "Keep `src/elsewhere.ts` tidy.\n" });
  expect(repo.cli("audit", "--check")).toMatch(/^No findings\.[\s\S]*~\/\.claude\/CLAUDE\.md +1 /);
});

test("one enormous line is too long, and a UTF-16 file is named as such", async () => {
  const repo = createRepo({ "AGENTS.md": "word `a/ (".repeat(20_000), "GEMINI.md": "H\0i\0" });
  mkdirSync(repo.path(".cursorrules"));
  expect(await findingsOf(repo)).toEqual(["AGENTS.md:1 too-long", "GEMINI.md:1 unreadable"]);
});

test("a CLAUDE.md hides AGENTS.md, unless it imports it or links to it", async () => {
  const repo = createRepo({ "AGENTS.md": "Shared.\n", "CLAUDE.local.md": "See AGENTS.md.\n" });
  expect(await findingsOf(repo)).toEqual(["CLAUDE.local.md:1 hidden-file"]);
  symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  expect(await findingsOf(repo)).toEqual([]);
});
