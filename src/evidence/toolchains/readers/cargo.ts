import { ANY_TEXT, type Details, explained, type Nearby, type Reader } from "../reader.ts";

const PLACE = /^ *--> (?<file>[^:]+\.(?:rs|toml)):\d/;

function diagnostic(nearby: Nearby, found: Details): Details | undefined {
  const place = nearby.below(PLACE, 1);
  if (!place) return found.code ? {} : undefined;
  const lint = !found.code && nearby.below(/^ *= (?:help: .*index\.html#|note: `-D (?!clippy))(?<code>[\w-]+)/, 30);
  if (lint) return { ...place, ...lint, kind: "lint" };
  // These two words alone would make every type error the same one.
  const types = found.message === "mismatched types" ? nearby.below(/\^ (?<message>expected .+)/) : undefined;
  return { ...place, ...explained(found, types) };
}

function panic(nearby: Nearby, { test }: Details): Details {
  const isTest = test !== "main" && /^\w[\w:]*$/.test(test ?? "");
  return { ...nearby.below(ANY_TEXT, 1), ...(!isTest && { test: undefined, kind: "exception" }) };
}

/** Cargo, rustc, Clippy and rustfmt. */
export const cargo: Reader = {
  name: "cargo",
  cues: [
    "error[E",
    ".rs:",
    "test result: ",
    "... FAILED",
    "Finished ",
    "\nerror: ",
    "Diff in ",
    "Caused by:",
    "FAIL [",
  ],
  rules: [
    {
      line: /^error: (?:could not compile `|aborting due to|(?:doc)?test failed, to rerun|test run failed|\d+ targets? failed)/,
      cues: ["could not compile", "aborting due", "failed"],
      kind: "summary",
    },
    {
      line: /^error(?:\[(?<code>E\d{4})\])?: (?<message>.+)/,
      cues: ["error[E", "--> "],
      kind: "compile",
      more: diagnostic,
    },
    {
      line: /^(?<file>[^\s:]+\.rs):\d+:\d+: error(?:\[(?<code>E\d{4})\])?: (?<message>.+)/,
      cues: [".rs:"],
      kind: "compile",
    },
    { line: /^test (?<test>\S.*) \.\.\. FAILED$/, cues: ["... FAILED"] },
    { line: /^ +FAIL \[ *[\d.]+s\] (?:\([ \d/]+\) )?\S+ (?<test>\S+)$/, cues: ["FAIL ["] },
    {
      line: /^ *thread '(?<test>[^']+)'(?: \(\d+\))? panicked at (?<file>[^\s:]+):\d+:\d+:$/,
      cues: ["panicked at"],
      strength: "stray",
      more: panic,
    },
    {
      line: /^ {4}(?<test>\w[\w:]*)$/,
      cues: ["test result: FAILED", "failures:"],
      more: (nearby) => (nearby.precedes(/^test result: FAILED/, 2) || nearby.above(/^failures:$/, 1) ? {} : undefined),
    },
    {
      line: /^Diff in (?<file>.+\.rs)(?::| at line )\d+:$/,
      cues: ["Diff in"],
      kind: "format",
      more: () => ({ message: "File differs from rustfmt's output" }),
    },
    { line: /^error: (?<message>could not find `Cargo\.toml`.*)/, cues: ["Cargo.toml"], kind: "missing-path" },
    {
      line: /^error: (?<message>no library targets found.*)/,
      cues: ["no library"],
      kind: "usage",
      more: () => ({ code: "--lib" }),
    },
    {
      line: /^error: (?<message>.* (?:contain|contains) (?:this feature|these features): .+)/,
      cues: ["feature"],
      kind: "usage",
    },
    {
      line: /^error: (?<message>(?:no (?:\w+ )?targets? (?:named|found)|package ID specification).*)/,
      cues: [" target", "package ID"],
      kind: "usage",
    },
    {
      line: /^error: (?<message>(?:no matching package|failed to (?:select a version|run custom build|parse manifest|load manifest)).*)/,
      cues: ["no matching package", "error: failed to"],
      kind: "dependency",
    },
    {
      // How Cargo, and most programs written in Rust, print the error that ends them.
      line: /^[Ee]rror: (?<message>.+)/,
      cues: ["Caused by:"],
      strength: "stray",
      more: (nearby, found) =>
        nearby.precedes(/^Caused by:$/, 2)
          ? explained(found, nearby.below(/^ +(?:0: )?(?<message>\S.*)/, 3))
          : undefined,
    },
    { line: /^test result: FAILED\./, cues: ["test result: FAILED"], kind: "summary" },
  ],
  passes: [
    // A filter that selects no test proves nothing.
    {
      line: /^(?<message>test result: ok\. (?:[1-9]\d* passed|0 passed(?=.*; 0 filtered out)))/,
      cues: ["test result: ok"],
    },
    {
      line: /^ *Finished `?(?:dev|release)\b.* target\(s\) in /,
      cues: ["Finished "],
      more: (nearby) => (nearby.precedes(/^ +Running /, 3) ? undefined : {}),
    },
  ],
};
