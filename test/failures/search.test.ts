import { expect, test } from "vitest";
import { withStore } from "../../src/lifecycle/open.ts";
import { failuresView } from "../../src/viewer/views/failures.ts";
import { createRepo } from "../support/scratch.ts";
import { Session, TYPE_ERROR } from "./session.ts";

test("each command line that met a failure finds it, pasted as it ran", async () => {
  const repo = createRepo();
  const lines = [
    `cd ${repo.root} && npx tsc --noEmit 2>&1 | grep "error TS" | tail -5`,
    "npx tsc -p . 2>&1",
    `git add -A && git commit -m "$(cat <<'EOF'\nÄndere den Warenkorb\n\n${"Count each item once. ".repeat(120)}\nEOF\n)"`,
  ];
  const session = new Session(repo);
  for (const line of lines) session.fail(line, TYPE_ERROR);
  session.fail("shipit push", "shipit: no cluster chosen");
  const errorsFound = (q: string) =>
    withStore(repo.root, (store) => failuresView(store, { q, limit: 9 }).failures.map(({ error }) => error));
  // A field of one line drops the line breaks of what is pasted, or makes spaces of them.
  for (const q of lines.flatMap((line) => [line, line.replaceAll("\n", ""), line.replaceAll("\n", " ")]))
    expect(await errorsFound(q), q).toEqual([expect.stringContaining("'qty'")]);
  expect(await errorsFound("npx tsc --watch 2>&1")).toEqual([]);
});
