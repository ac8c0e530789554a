import type { ProblemKind } from "./problem.ts";

/** Wording that many tools share. The first match wins. */
const WORDING: readonly (readonly [ProblemKind, readonly RegExp[]])[] = [
  // An assertion may quote any of the wordings below.
  ["exception", [/^[\w.]{0,40}Assertion/]],
  ["missing-command", [/command not found|executable file not found|is not recognized as|\bspawn \S{1,80} ENOENT/i]],
  ["missing-script", [/missing script|script not found|no rule to make target|\bno task \S{1,80} found/i]],
  [
    "missing-module",
    [
      /no module named|cannot find (?:module|package)|module not found|cannot load such file|no required module/i,
      /(?:could not|failed to) resolve (?:import|")|ClassNotFoundException|NoClassDefFoundError/i,
    ],
  ],
  [
    "usage",
    [
      /\b(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected|no such|bad) (?:\w{1,12} )?(?:option|flag|switch|(?:sub)?command|choice|primary|predicate)/i,
      /(?:unknown|unrecogni[sz]ed|unexpected) argument|invalid (?:argument|value) ["']|unknown JSON field/i,
      /flag provided but not defined|(?:requires|needs) an argument|arguments? (?:are|is) required|required arguments/i,
      /cannot be used (?:with|multiple)|accepts (?:at most )?\d{1,2} arg|regex parse error/i,
    ],
  ],
  [
    "network",
    [
      /\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH)\b|connection (?:refused|reset)/i,
      /(?:failed to|unable to|could not|couldn't|cannot) (?:connect|resolve host)|error connecting|fetch failed/i,
      /name resolution|no such host|nodename nor servname|name or service not known|network is unreachable|dns error/i,
      /verify certificate|certificate verify|(?:issuer|self.signed|SSL|peer) certificate|\bx509:/i,
    ],
  ],
  [
    "auth",
    [
      /authentication (?:failed|required)|unauthori[sz]ed|bad credentials|not logged in|\(publickey|could not read username|HTTP 40[13]/i,
    ],
  ],
  [
    "permission",
    [/permission denied|operation not permitted|read-only file system|access is denied|\bE(?:ACCES|PERM|ROFS)\b/i],
  ],
  [
    "missing-path",
    [
      /no such file|\bENOENT\b|(?:not|is) a directory|(?:cannot|could not) find (?:the )?(?:path|file)/i,
      /(?:file|directory|path) not found|did not match any file|can't open file|FileNotFound/i,
    ],
  ],
  [
    "resource",
    [
      /address already in use|port is already|no space left|out of memory|too many open files|database is locked|\bE(?:ADDRINUSE|NOSPC|MFILE)\b/i,
    ],
  ],
  ["timeout", [/timed out|deadline exceeded|\bETIMEDOUT\b|TimeoutError/i]],
  ["compile", [/^(?:Syntax|Indentation|Tab)Error\b(?!.*JSON)/]],
];

/** The kind of error that a message describes, whichever tool printed it. */
export function kindOf(message: string): ProblemKind | undefined {
  return WORDING.find(([, wordings]) => wordings.some((wording) => wording.test(message)))?.[0];
}
