import { expect, test } from "vitest";
import type { Candidate } from "../../src/context/candidate.ts";
import { rank } from "../../src/context/rank.ts";
import { createRepo } from "../support/scratch.ts";
import { keep, texts } from "../support/store.ts";
import { Session } from "../work/support.ts";

const FACT: Candidate = { kind: "fact", body: "", basis: "claimed", match: 0.5, at: "2026-03-01" };

test.each<[string, Partial<Candidate>, Partial<Candidate>]>([
  ["a strong match of a humble kind", { kind: "rule", match: 0.3 }, { kind: "recipe", match: 0.9 }],
  ["the user's word", {}, { basis: "user" }],
  ["what is newer", { at: "2025-03-01" }, {}],
  ["what has helped", { results: { helped: 0, ignored: 3 } }, { results: { helped: 3 } }],
])("%s comes first", (_, worse, better) => {
  const [first] = rank([worse, better].map((own, index) => ({ ...FACT, ...own, id: String(index) })));
  expect(first?.id).toBe("1");
});

test("with no query, the user's rule comes before newer one-off failures", async () => {
  const repo = createRepo();
  await keep(repo, "Amounts are kept in cents", { kind: "constraint" });
  const session = new Session(repo);
  for (let index = 0; index < 12; index++) session.ran(`tool${index}`, 127, `bash: tool${index}: command not found`);
  const listed = await texts(repo);
  expect(listed).toHaveLength(10);
  expect(listed[0]).toBe("Amounts are kept in cents");
});

test("what has the whole query comes first, be it a remark or a long record", async () => {
  const repo = createRepo();
  for (const part of ["lock file", "schema", "branch", "roadmap", "budget", "palette"])
    await keep(repo, `The ${part} is frozen`, { kind: "constraint" });
  new Session(repo).asked("The filesize helper crashes on a frozen dataclass, as I found last week.").says();
  expect(repo.cli("recall", "filesize frozen").split("\n")[0]).toContain("filesize helper");

  const long = `The filesize column is frozen. ${"Reports and their many readers depend on it as it is. ".repeat(9)}`;
  await keep(repo, long);
  expect((await texts(repo, "filesize frozen"))[0]).toContain("filesize column");
});
