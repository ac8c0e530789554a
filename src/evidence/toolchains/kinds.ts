import type { ProblemKind } from "./problem.ts";

/**
 * Wording that many tools share, separated by `|`. The first kind that fits wins. Lower case matches any case.
 * These are plain phrases because compiling them as patterns would add a fifth to the time of a hook.
 */
const WORDING: readonly (readonly [ProblemKind, string])[] = [
  // An assertion may quote any of the wordings below.
  ["exception", "AssertionError|AssertionFailed"],
  ["missing-command", "command not found|executable file not found|is not recognized as"],
  ["missing-script", "missing script|script not found|no rule to make target|does not contain recipe"],
  ["missing-module", "no module named|cannot find module|cannot find package|module not found|no required module"],
  ["missing-module", 'cannot load such file|could not resolve "|resolve import|ClassNotFound|NoClassDefFound'],
  ["usage", "unknown argument|unrecognized argument|unexpected argument|invalid argument \"|invalid value '"],
  ["usage", "provided but not defined|requires an argument|needs an argument|arguments are required|required argument"],
  ["usage", "cannot be used with '|cannot be used multiple| arg(s), received|unknown compiler option"],
  ["usage", "illegal line count|may not be used with stdin"],
  ["network", "ECONNREFUSED|ECONNRESET|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|fetch failed|dns error"],
  ["network", "connection refused|connection reset|failed to connect|unable to connect|could not connect"],
  ["network", "cannot connect|error connecting|not resolve host|name resolution|no such host|nodename nor servname"],
  ["network", "service not known|network is unreachable|verify certificate|certificate verify|issuer certificate"],
  ["network", "signed certificate|ssl certificate|peer certificate|x509:"],
  ["auth", "authentication failed|authentication required|unauthorized|bad credentials|not logged in|(publickey"],
  ["auth", "could not read username|HTTP 401|HTTP 403"],
  ["permission", "permission denied|operation not permitted|read-only file system|access is denied|EACCES|EPERM|EROFS"],
  ["missing-path", "no such file|ENOENT|not a directory|is a directory|cannot find path|cannot find the path"],
  ["missing-path", "cannot find the file|file not found|directory not found|path not found|did not match any file"],
  ["missing-path", "can't open file|FileNotFound|no package.json|unable to access jarfile"],
  ["resource", "address already in use|port is already|no space left|out of memory|too many open files"],
  ["resource", "database is locked|EADDRINUSE|ENOSPC|EMFILE"],
  ["timeout", "timed out|deadline exceeded|ETIMEDOUT|TimeoutError"],
];

const REFUSALS = ["unknown", "unrecognized", "unrecognised", "invalid", "illegal", "unexpected", "no such", "bad"];
const COMMAND_PARTS = [
  "option",
  "flag",
  "shorthand",
  "switch",
  "command",
  "subcommand",
  "choice",
  "primary",
  "predicate",
];

let phrasesByKind: [ProblemKind, string[]][] | undefined;

/** The kind of error that a message describes, whichever tool printed it. */
export function kindOf(message: string): ProblemKind | undefined {
  const both = `${message}\n${message.toLowerCase()}`;
  const says = (phrase: string): boolean => both.includes(phrase);
  if (says("spawn ") && says("ENOENT")) return "missing-command";
  phrasesByKind ??= WORDING.map(([kind, phrases]) => [kind, phrases.split("|")]);
  const kind = phrasesByKind.find(([, phrases]) => phrases.some(says))?.[0];
  if (kind) return kind;
  if (REFUSALS.some((word) => says(word) && COMMAND_PARTS.some((part) => says(`${word} ${part}`)))) return "usage";
  const isSyntax = ["SyntaxError", "IndentationError", "TabError"].some((name) => message.startsWith(name));
  return isSyntax && !says("JSON") ? "compile" : undefined;
}
