import type { Details, Nearby, Reader } from "../reader.ts";

// Each of these also matches the edge of another test's output, which ends the search with no message.
const LOGGED = /^ +(?<file>[\w.-]+\.go):\d+: (?<message>.+)|^=== |^ +--- /;
/** `t.Log` and `t.Error` print alike, so a line that reads as a complaint is preferred. */
const COMPLAINT =
  /^ +(?<file>[\w.-]+\.go):\d+: (?=.*(?:\bwant|\bgot\b|[Ee]xpected|should|[Ff]ailed|mismatch))(?<message>.+)|^=== |^ +--- /;
const TESTIFY = /^\s+Error: +\t(?<message>.+)|^=== |^ +--- /;

/** A test's messages follow its verdict, or come before it under `-v`. A parent only repeats its subtests' verdict. */
function testFailure(nearby: Nearby, { test }: Details): Details | undefined {
  if (!test?.includes("/") && nearby.precedes(/^ +--- FAIL: /, 60)) return undefined;
  const panic = nearby.below(/^(?<message>panic: .+?)(?: \[recovered.{0,20})?$/, 1);
  if (panic) return panic;
  const follows = nearby.precedes(/^ +[\w.-]+\.go:\d+:/, 1);
  if (!follows && !nearby.above(/^=== /, 60)) return {};
  const search = follows ? nearby.below : nearby.above;
  return [TESTIFY, COMPLAINT, LOGGED].map((pattern) => search(pattern, 60)).find((said) => said?.message) ?? {};
}

/** The go command, and golangci-lint. */
export const go: Reader = {
  name: "go",
  cues: [
    ".go:",
    "\nFAIL",
    "--- FAIL",
    "\nok  ",
    "\ngo: ",
    "panic: ",
    "import cycle",
    "build constraints",
    " issues",
    "no Go files",
    "directory not found",
    "main module",
    "build cache",
    "go-build",
    "\npattern ",
    "\npackage ",
    "\nexit status ",
    " for flag -",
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
    { line: /^package \S+ (?<message>build constraints exclude all Go files .+)/, kind: "usage" },
    { line: /^package \S+ is not a main package$|^invalid value "[^"]*" for flag -/, kind: "usage" },
    { line: /^(?<message>package \S+ is not in (?:std|GOROOT)) \(/, kind: "usage" },
    {
      line: /^stat \S+: directory not found|^no Go files in |^pattern \S+ directory prefix \S+ does not contain main module/,
      kind: "missing-path",
    },
    { line: /^go: (?<message>(?<code>-[a-z]+) requires .+)/, cues: [" requires "], kind: "usage" },
    { line: /^pattern \S+ (?<message>lstat .+)/, cues: ["lstat"], kind: "missing-path" },
    {
      line: /^(?:pattern \S+ )?open (?<message>[^\s:]+go-build)\/[^\s:]+: (?<code>.+)/,
      cues: ["go-build"],
      kind: "permission",
      // Which entry of the cache it was refused differs from run to run.
      more: (_, { message, code }) => ({ message: `open ${message}: ${code}`, code: undefined }),
    },
    { line: /^failed to initialize build cache at /, cues: ["build cache"], kind: "permission" },
    { line: /^go: (?<message>(?:cannot find main module|go\.mod file not found).*)/, kind: "missing-path" },
    {
      line: /^go: (?<message>updates to go\.mod needed.*|inconsistent vendoring.*|\S+ requires go >=.*|[^\s@]+@\S+: .+)/,
      kind: "dependency",
    },
    { line: /^FAIL(?:$|\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)|^[1-9]\d* issues:$/, kind: "summary" },
    // How `go run` tells of its program's end.
    { line: /^exit status [1-9]\d*$/, kind: "summary", strength: "stray" },
  ],
  passes: [{ line: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^0 issues\.$/ }],
};
