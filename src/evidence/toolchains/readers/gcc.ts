import type { Reader } from "../reader.ts";

/** GCC, Clang and their linkers. Many other compilers, such as those of Swift and Zig, print the same format. */
export const gcc: Reader = {
  name: "gcc",
  cues: [
    ": error: ",
    "fatal error: ",
    "undefined reference",
    "Undefined symbols",
    "ld: cannot",
    "ld: library",
    "/ld.",
    " generated.",
  ],
  kind: "compile",
  rules: [
    {
      line: /^(?<file>(?:[A-Z]:)?[^\s:]+\.[a-z]{1,5}):\d+(?::\d+)?: (?:fatal )?error: (?<message>.+?)(?: \[(?<code>-W[\w=,+-]{1,80})\])?$/,
      // An absent header is a missing library more often than a mistyped path, and never a word of the command.
      more: (_, { message = "" }) => ({
        kind: /No such file or directory$|file not found$/.test(message) ? "missing-module" : "compile",
      }),
    },
    { line: /^(?:\S+ )?(?:(?<file>[\w./-]+\.c\w{0,2}):)?\S+: (?<message>undefined reference to .+)/ },
    {
      line: /^Undefined symbols for architecture/,
      more: (nearby) => ({
        message: `undefined symbol ${nearby.below(/^ +(?<message>".+"), referenced from/, 1)?.message ?? ""}`,
      }),
    },
    {
      line: /^(?:\S*\/)?ld(?:\.\w+)?: (?<message>(?:cannot find -l|library (?:'\S+' )?not found).*)/,
      kind: "missing-module",
    },
    {
      line: /^(?:collect2|clang\S*): error: (?:ld returned|linker command failed)|^(?:\d+ warnings? and )?[1-9]\d* errors? generated\.$/,
      kind: "summary",
    },
  ],
};
