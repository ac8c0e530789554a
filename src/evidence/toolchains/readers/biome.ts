import type { Reader } from "../reader.ts";

export const biome: Reader = {
  name: "biome",
  cues: ["━━━", "Checked ", "  × ", "  ✖ "],
  rules: [
    {
      line: /^(?: at )?(?<file>[^\s:]+)(?::\d+:\d+)? (?<code>(?:lint|assist|suppressions)\/[\w/]+|format|parse|organizeImports) [ A-Z]*━/,
      more: (nearby, { code = "" }) => {
        const error = nearby.below(/^ {2}[×✖] (?<message>.+)/, 2);
        // A warning fails the run only under a flag, and then the summary says so.
        const warning = nearby.below(/^ {2}[!⚠] (?<message>.+)/, 2);
        if (!error && warning) return { ...warning, kind: "lint", strength: "hint" };
        const kind = /^(?:format|assist|organizeImports)/.test(code) ? "format" : code === "parse" ? "compile" : "lint";
        return error && { ...error, kind };
      },
    },
    {
      line: /^ {2}[×✖] (?<message>(?:Formatter would have printed|File content differs from formatting).*)/,
      kind: "format",
      more: () => ({ code: "format" }),
    },
    { line: /^ {2}[×✖] (?<message>No files were processed.*)/, kind: "missing-path" },
    { line: /^ {2}[×✖] (?<message>Some (?:errors|warnings) were emitted.*)/, kind: "summary" },
    {
      line: /^Found [1-9]\d* errors?\.$/,
      kind: "summary",
      more: (nearby) => nearby.above(/^Checked \d+ files? in/, 3),
    },
  ],
  passes: [{ line: /^Checked [1-9]\d* files? in \S+ (?:No fixes applied|Fixed \d+ files?)\.$/ }],
};
