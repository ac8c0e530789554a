import fc from "fast-check";
import { test } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import { expectRoundTrip, expectSettingsSurvive, FILES, json, markdown, SEED, toml } from "../setup/user-files.ts";

test("wiring twice changes nothing more, and unwiring gives back every byte", () => {
  const files = fc.record(
    {
      ...Object.fromEntries(FILES.map(({ path }) => [path, path.endsWith(".toml") ? toml : json])),
      ...{ "AGENTS.md": markdown, "CLAUDE.md": markdown, "GEMINI.md": markdown, ".git/info/exclude": markdown },
    },
    { requiredKeys: [] },
  );
  const run = fc.record({ hosts: fc.subarray([...HOST_NAMES], { minLength: 1 }), team: fc.boolean() });
  const property = fc.property(
    files,
    fc.boolean(),
    fc.array(run, { minLength: 1, maxLength: 2 }),
    (texts, isCommitted, runs) => expectRoundTrip(texts as Record<string, string>, isCommitted, runs),
  );
  fc.assert(property, { seed: SEED, numRuns: 30, endOnFailure: true });
});

test("with no record of the original, the user's settings and comments survive our coming, changing and going", () => {
  expectSettingsSurvive(400);
});
