import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { keep } from "../support/store.ts";
import { DRIVERS, REAL_HOSTS } from "./support/drivers.ts";
import { type Step, session, shop } from "./support/session.ts";

test.each(REAL_HOSTS)("%s: each form of rule stops its action once, in the user's words", async (name) => {
  const repo = shop([name]);
  const rules = {
    "Stamps are made by the release job": { command: "touch stamp" },
    "The schema is generated": { edit: "schema.txt" },
    "Mend type errors": { text: "@ts-ignore" },
    "Commits are tested": { passes: "npm run test:unit", before: "commit" },
    "Finished work is tested": { passes: "npm run test:unit", before: "finish" },
  };
  for (const [text, enforce] of Object.entries(rules)) await keep(repo, text, { enforce, when: ["subject"] });
  // OpenCode has no hook that can keep a turn from ending.
  const sendsBack = DRIVERS[name].host !== "opencode";
  const steps: Step[] = [
    { shell: "touch stamp" },
    { write: "schema.txt", content: "edited\n" },
    { write: "a.ts", content: "// @ts-ignore\n" },
    { write: "a.ts", content: "// @ts-ignore\n" },
    { shell: "git add a.ts && git commit -m unchecked" },
    { say: "That is all." },
    ...(sendsBack ? [{ say: "That is really all." }] : []),
  ];
  const { main } = await session(repo, name, { prompt: "Carry on", steps });

  const firstHeard = Object.keys(rules).map((text) => main.findIndex((request) => request.includes(text)));
  expect(firstHeard).toEqual([1, 2, 3, 5, sendsBack ? 6 : -1]);
  expect(main).toHaveLength(steps.length);
  expect(["stamp", "schema.txt", "a.ts"].map((file) => existsSync(repo.path(file)))).toEqual([false, false, true]);
  expect(repo.git("log", "--format=%s")).not.toContain("unchecked");
});
