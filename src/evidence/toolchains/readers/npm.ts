import { kindOf } from "../kinds.ts";
import type { Details, Nearby, Reader } from "../reader.ts";

/** npm prints the code, some fields of the error, and only then what happened. */
function npmError(nearby: Nearby, { code = "" }: Details): Details {
  if (/^(?:\d+|ELIFECYCLE)$/.test(code)) return { kind: "summary" };
  const said = nearby.below(
    /^npm (?:error|ERR!) (?!(?:syscall|path|errno|dest) )(?:(?:[a-z]+|\d{3}) (?=[A-Z]))?(?<message>\S.*)/,
  );
  return { ...said, kind: kindOf(`${said?.message ?? ""} ${code}`) ?? "dependency" };
}

/** npm, pnpm and Yarn. */
export const npm: Reader = {
  name: "npm",
  cues: [
    "npm error",
    "npm ERR!",
    "ERR_PNPM",
    "ELIFECYCLE",
    "error Command",
    "yarnpkg",
    "YN0",
    "Usage Error",
    "\nadded ",
    "\nremoved ",
    "\nchanged ",
    "up to date",
    "Unknown command",
  ],
  kind: "dependency",
  rules: [
    { line: /^npm (?:error|ERR!) code (?<code>\w+)$/, cues: ["npm error code", "npm ERR! code"], more: npmError },
    {
      line: /^npm (?:error|ERR!) (?<message>(?:Missing script|No workspaces found).*)/,
      cues: ["Missing script", "No workspaces"],
      kind: "missing-script",
    },
    {
      line: /^npm (?:error|ERR!) (?<message>could not determine executable to run)/,
      cues: ["could not determine"],
      kind: "missing-command",
    },
    {
      line: /^npm (?:error|ERR!) (?<message>Lifecycle script .+|command failed$|A complete log of this run)/,
      cues: ["Lifecycle script", "command failed", "A complete log"],
      kind: "summary",
    },
    { line: /^Unknown command: "/, cues: ["Unknown command"], kind: "usage" },
    {
      line: /^\s*\[?ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\]?\s+(?<message>Command ".*" not found)/,
      cues: ["ERR_PNPM"],
      kind: "missing-command",
    },
    {
      line: /^\s*\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_\w+_FAIL)\]?\s+(?<message>\S.*)/,
      cues: ["ERR_PNPM", "ELIFECYCLE"],
      kind: "summary",
    },
    {
      line: /^\s*\[?(?<code>ERR_PNPM_\w+)\]?\s+(?<message>\S.*)/,
      cues: ["ERR_PNPM"],
      more: (_, { code }) => (code?.endsWith("NO_SCRIPT") ? { kind: "missing-script" } : {}),
    },
    {
      line: /^(?:error|Usage Error:) (?<message>Command ".*" not found|Couldn't find a script named .+)/,
      cues: ["error Command", "Usage Error", "find a script"],
      kind: "missing-script",
    },
    {
      line: /^error (?<message>Command failed with (?:exit code|signal) .+)/,
      cues: ["error Command"],
      kind: "summary",
    },
    {
      line: /^error (?<message>[A-Z].+)/,
      cues: ["yarnpkg"],
      more: (nearby) => (nearby.precedes(/^info Visit https:\/\/yarnpkg/, 3) ? {} : undefined),
    },
    { line: /^➤ YN0000: (?:· )?(?<message>Failed with errors)/, cues: ["YN0000"], kind: "summary" },
  ],
  passes: [
    {
      line: /^(?:(?:added|removed|changed) \d+ packages?|up to date)\b.* in \d+m?s?$/,
      cues: [" package", "up to date"],
    },
  ],
};
