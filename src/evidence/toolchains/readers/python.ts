import type { Reader } from "../reader.ts";

const RAISED = /^(?<message>(?:(?:[\w.]+\.)?[A-Z]\w*|[\w.]+error)(?:: .*)?)$/;

/** Tracebacks, the interpreter's own complaints, unittest and tox. */
export const python: Reader = {
  name: "python",
  cues: [
    '  File "',
    "No module named",
    "can't open file",
    "\nRan ",
    "FAILED (",
    "FAIL: ",
    "Python was not",
    " :( ",
    " :) ",
  ],
  kind: "exception",
  strength: "stray",
  rules: [
    {
      line: /^(?:FAIL|ERROR): (?<test>\w+ \([\w.]+\))/,
      strength: "proof",
      more: (nearby) => nearby.below(/^(?<message>[\w.]+(?:Error|Exception)\b.*)/, 60) ?? {},
    },
    {
      line: RAISED,
      more: (nearby) => {
        // Between the last frame and the exception there is at most its source, which is indented.
        if (!nearby.above(/^ {2}/, 1)) return undefined;
        const frame = nearby.above(/^ {2}File "(?<file>[^"]+)", line \d|^\S/, 8);
        if (!frame?.file) return undefined;
        const wasHandled = nearby.precedes(/^(?:During handling of the above|The above exception was)/, 3);
        return { file: frame.file.startsWith("<") ? undefined : frame.file, ...(wasHandled && { strength: "hint" }) };
      },
    },
    { line: /^(?:\S*[/\\])?[Pp]ython[\d.]*(?:\.exe)?: (?<message>(?:No module named|can't open file) .+)/ },
    { line: /^(?<message>Python was not found); /, cues: ["Python was not"], kind: "missing-command" },
    { line: /^(?<message>ModuleNotFoundError: No module named .+)/ },
    { line: /^FAILED \((?:failures|errors)=\d|^ {2}evaluation failed :\( /, kind: "summary", strength: "proof" },
  ],
  passes: [
    { line: /^OK(?: \(.*\))?$/, more: (nearby) => nearby.above(/^(?<message>Ran [1-9]\d* tests?) in /, 2) },
    { line: /^ {2}congratulations :\) / },
  ],
};
