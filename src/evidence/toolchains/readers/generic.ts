import { kindOf } from "../kinds.ts";
import type { Details, Nearby, Reader } from "../reader.ts";

/** Words that start a log line or a field, where a program's name would stand. */
const NOT_A_PROGRAM =
  /^(?:warn(?:ing)?|info|debug|trace|note|hint|help|tip|usage|remote|cause|message|msg|reason|stdout|stderr|expected|actual|received|feat|fix|docs|chore|test|refactor)\b/;

const SYSTEM_ERROR =
  /: (?:No such file or directory|Permission denied|Operation not permitted|(?:Is|Not) a directory|Read-only file system)(?: \(os error \d+\))?$/;

/** `name: complaint` is how Unix tools report errors, but also how much else is printed, so the wording must be known. */
function knownComplaint(_: Nearby, { message = "" }: Details): Details | undefined {
  const kind = kindOf(message);
  if (!kind || NOT_A_PROGRAM.test(message)) return undefined;
  const isCertain = kind === "usage" || kind === "missing-command" || SYSTEM_ERROR.test(message);
  return { kind, strength: isCertain ? "stray" : "hint" };
}

/** A labelled error is a log line until proven otherwise, except where a program refuses its arguments. */
function labelled(_: Nearby, { message = "" }: Details): Details {
  return { strength: kindOf(message) === "usage" ? "stray" : "hint" };
}

/** The fallback: conventions that many programs follow. It looks only at the start of a line. */
export const generic: Reader = {
  name: "generic",
  strength: "stray",
  rules: [
    {
      line: /^[1-9]\d* tests? failed\.?$|^ *[1-9]\d* failed$|^\[[\w:-]+\] ERROR task failed$|^error: [Rr]ecipe `\S+` failed|^task: Failed to run task|^\*\* [A-Z]+ FAILED \*\*|^(?:FAILURES|ERRORS)!$/,
      cues: [" failed", "Failed to run", "FAILED **", "FAILURES!", "ERRORS!"],
      kind: "summary",
      strength: "proof",
    },
    {
      line: /^(?:[Ee]rror:|ERROR: ?|FATAL(?: ERROR)?:|\[ERROR\]|[a-z]+ ERROR(?! Run with| no task \S+ found)) (?!usage: )(?<message>\S.*)/,
      cues: ["rror: ", "ERROR", "FATAL: "],
      more: labelled,
    },
    {
      line: /^(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid) (?:shorthand )?(?:flag|option|command|argument)s?:? ["'`-]|^flag provided but not defined: /,
      cues: ["nknown ", "nrecognized ", "nvalid ", "flag provided"],
      kind: "usage",
    },
    {
      line: /^(?:sed: (?:-e expression #\d+, char \d+|\d+: ".*"): |[gm]?awk: .*syntax error|jq: (?:error|parse error)|rg: regex parse error)/,
      cues: ["sed: ", "awk: ", "jq: ", "rg: "],
      kind: "usage",
    },
    {
      line: /^(?:python[\d.]* -m )?[\w.-]+(?: [a-z-]+)?: error:? (?<message>.+)/,
      cues: [": error"],
      more: (nearby, found) =>
        nearby.above(/^(?:ERROR: )?(?:[Uu]sage|USAGE): /, 30) ? { kind: "usage" } : labelled(nearby, found),
    },
    {
      line: /^(?:rg: )?unrecognized file type: |^could not add label: '.+' not found/,
      cues: ["file type", "add label"],
      kind: "usage",
    },
    {
      line: /^(?:mise ERROR no task \S+ found|task: Task "\S+" does not exist|Task not found: )/,
      cues: ["no task", "task: Task", "Task not found"],
      kind: "missing-script",
    },
    {
      line: /^(?:\S+ ){0,6}\$?[A-Z][A-Z_\d]{2,40} (?:[a-z]+ ){0,3}(?:is required|is not set|must be set|is missing)\b/,
      cues: ["is required", "is not set", "must be set", "is missing"],
      strength: "hint",
    },
    { line: /^curl: \(\d+\) /, cues: ["curl: "], kind: "network" },
    { line: /^(?<message>(?:\/[\w./-]*\/)?[a-z][\w+-]*(?: [a-z]+)?: .+)/, cues: [": "], more: knownComplaint },
    { line: /^(?:[\w.]+\.)?[A-Z]\w*(?:Error|Exception): \S/, cues: ["Error: ", "Exception: "], strength: "hint" },
    {
      line: /^(?:Segmentation fault|Bus error|Aborted \(core dumped\)|Killed(?:: 9)?$)/,
      cues: ["Segmentation", "Bus error", "Aborted", "Killed"],
      kind: "exception",
    },
    { line: /^[Cc]ommand timed out after /, cues: ["timed out after"], kind: "timeout" },
  ],
};
