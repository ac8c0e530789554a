import type { ProblemKind } from "./problem.ts";

/** Wording that many tools share. The first match wins. */
const WORDING: readonly (readonly [ProblemKind, RegExp])[] = [
  ["missing-command", /command not found|executable file not found|is not recognized as|\bspawn \S{1,80} ENOENT/i],
  ["missing-script", /missing script|script not found|no rule to make target/i],
  [
    "missing-module",
    /no module named|cannot find (?:module|package)|module not found|cannot load such file|(?:could not|failed to) resolve (?:import|")/i,
  ],
  [
    "usage",
    /\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|no such|bad) (?:\w{1,12} )?(?:option|flag|switch|argument|(?:sub)?command|choice|field|primary|predicate)s?\b|flag provided but not defined|requires an argument|arguments? (?:are|is) required|required arguments|cannot be used (?:with|multiple)/i,
  ],
  [
    "network",
    /\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH)\b|could not resolve host|connection (?:refused|reset)|(?:failed|unable|could not|couldn't|cannot) (?:to )?connect|error connecting|name resolution|no such host|nodename nor servname|network is unreachable|certificate|dns error|fetch failed/i,
  ],
  [
    "auth",
    /authentication (?:failed|required)|unauthori[sz]ed|bad credentials|not logged in|\(publickey|could not read username|HTTP 40[13]/i,
  ],
  [
    "permission",
    /permission denied|operation not permitted|read-only file system|access is denied|\bE(?:ACCES|PERM|ROFS)\b/i,
  ],
  [
    "missing-path",
    /no such file|\bENOENT\b|(?:not|is) a directory|cannot find (?:the )?(?:path|file)|(?:file|directory|path) not found|did not match any file|can't open file/i,
  ],
  [
    "resource",
    /address already in use|port is already|no space left|out of memory|too many open files|database is locked|\bE(?:ADDRINUSE|NOSPC|MFILE)\b/i,
  ],
  ["timeout", /timed out|deadline exceeded|\bETIMEDOUT\b|TimeoutError/i],
  ["compile", /^(?:Syntax|Indentation|Tab)Error\b/],
];

/** The kind of error that a message describes, whichever tool printed it. */
export function kindOf(message: string): ProblemKind | undefined {
  return WORDING.find(([, wording]) => wording.test(message))?.[0];
}
