import { expect, test } from "vitest";
import { author, configure, learningRepo, record, runs } from "../learning/support.ts";
import { LiveSession } from "../support/live-session.ts";
import { auditOf } from "./audit-of.ts";

const RULES = [
  "# Working here",
  "- Never apply infrastructure without a",
  "  review of the plan.",
  "- The client under gen/ is generated.",
  "<!-- a note for people only -->",
];
const ANSWER = {
  rules: [
    { line: 2, lastLine: 3, enforce: '{"command": "terraform apply -auto-approve"}' },
    { line: 4, lastLine: 4, enforce: { edit: "gen/**" } },
    { line: 5, lastLine: 5, enforce: '{"edit": "src"}' },
    { line: 4, lastLine: 4, enforce: '{"pattern": ".*"}' },
    { line: 1, lastLine: 1, enforce: '{"command": "git push", "instead": "git push --force"}' },
  ],
};

async function audited() {
  const repo = learningRepo({ "AGENTS.md": RULES.join("\n") });
  record(repo, [runs("terraform apply -auto-approve"), runs("ls")]);
  const model = await author(ANSWER);
  return { repo, model, result: await auditOf(repo, model.options) };
}

test("it offers the written rules that a program can check, with how often history broke each", async () => {
  const { repo, model, result } = await audited();
  expect(result.offers).toMatchObject([
    {
      file: "AGENTS.md",
      line: 2,
      text: "Never apply infrastructure without a review of the plan.",
      broken: 1,
      actions: 2,
    },
    { line: 4, enforce: { edit: "gen/**" }, broken: 0 },
  ]);
  expect(result.refused.map(({ line }) => line)).toEqual([5, 4, 1]);
  expect(model.requests[0]?.text).not.toContain("for people only");
  expect(new LiveSession(repo).run("terraform apply -auto-approve")).toEqual({});
  expect(repo.git("status", "--short", "--", ".carryover/memory")).toBe("");
  expect(repo.cli("audit")).toContain("do not run `terraform apply -auto-approve` (broken by 2 of 3 past");
});

test("an accepted offer stops an action until its line goes, and neither it nor a rejected one is offered again", async () => {
  const { repo, model, result } = await audited();
  repo.cli("review", "--accept", result.offers[0].id);
  repo.cli("review", "--reject", result.offers[1].id);
  expect((await auditOf(repo, model.options)).offers).toEqual([]);
  const stop = () => new LiveSession(repo).run("terraform apply -auto-approve").deny;
  expect(stop()).toContain("Never apply infrastructure");

  repo.write({ "AGENTS.md": `\ufeffNew first line\r\n1. ${RULES[1].slice(2)}\r\n   ${RULES[2]}\r\n` });
  expect(stop()).toBeDefined();
  repo.write({ "AGENTS.md": `${RULES[1]}\n  review of the plan. Staging is an exception.\n` });
  expect(stop()).toBeUndefined();
  expect(repo.cli("show", result.offers[0].id)).toContain("its line is no longer in AGENTS.md");
});

test("a saved model is not called unless it is asked for", async () => {
  const repo = learningRepo({ "AGENTS.md": RULES.join("\n") });
  const model = await author(ANSWER);
  configure(repo, model.options);
  expect((await auditOf(repo)).offers).toEqual([]);
  expect(model.requests).toEqual([]);
});
