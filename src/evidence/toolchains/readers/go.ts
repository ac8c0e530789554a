import type { Details, Nearby, Reader } from "../reader.ts";

const LOGGED = /^ +(?<file>[\w.-]+\.go):\d+:(?: (?<message>.+))?$/;

/** A test's messages follow its verdict, or come before it under `-v`. A parent only repeats its subtests' verdict. */
function testFailure(nearby: Nearby, { test }: Details): Details | undefined {
  if (!test?.includes("/") && nearby.precedes(/^ +--- FAIL: /, 60)) return undefined;
  const logged = nearby.below(LOGGED, 1);
  if (logged) return { ...logged, ...(!logged.message && nearby.below(/^\s+Error: +\t(?<message>.+)/, 4)) };
  return (
    nearby.below(/^(?<message>panic: .+?)(?: \[recovered.{0,20})?$/, 1) ??
    nearby.above(/^ +(?<file>[\w.-]+\.go):\d+: (?<message>.+)|^=== |^ *--- (?:PASS|SKIP)/) ??
    {}
  );
}

/** The go command, and golangci-lint. */
export const go: Reader = {
  name: "go",
  cues: [
    ".go:",
    "FAIL",
    "ok  ",
    "go: ",
    "panic: ",
    "import cycle",
    " issues",
    "no Go files",
    "directory not found",
    "PASS",
  ],
  kind: "compile",
  rules: [
    { line: /^ *--- FAIL: (?<test>\S+) \(/, more: testFailure },
    {
      line: /^(?<file>[^\s:]+\.go):\d+(?::\d+)?: (?!: #)(?<message>\S.*) \((?!typecheck)(?<code>[a-z][a-z\d_]+)\)$/,
      kind: "lint",
    },
    { line: /^(?:vet: )?(?<file>[^\s:]+\.go):\d+:\d+: (?<message>\S.*?)(?: \(typecheck\))?$/ },
    {
      line: /^(?:panic|fatal error): .+/,
      kind: "exception",
      strength: "stray",
      more: (nearby) => (nearby.precedes(/^goroutine \d+ /) ? {} : undefined),
    },
    { line: /^\s+imports \S+(?: from \S+)?: (?<message>import cycle not allowed)/ },
    { line: /^stat \S+: directory not found|^no Go files in /, kind: "missing-path" },
    { line: /^go: (?<message>(?:cannot find main module|go\.mod file not found).*)/, kind: "missing-path" },
    {
      line: /^go: (?<message>updates to go\.mod needed.*|inconsistent vendoring.*|\S+ requires go >=.*|\S+@\S+: .+)/,
      kind: "dependency",
    },
    { line: /^FAIL(?:$|\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)|^[1-9]\d* issues:$/, kind: "summary" },
  ],
  passes: [{ line: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^0 issues\.$/ }],
};
