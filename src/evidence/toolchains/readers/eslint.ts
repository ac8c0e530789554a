import { ANY_TEXT, type Reader } from "../reader.ts";

export const eslint: Reader = {
  name: "eslint",
  cues: ["  error  ", "  Error: ", " problem", "ESLint", "No files matching"],
  rules: [
    {
      line: /^ *\d+:\d+ +(?:error|Error:) +(?<message>\S.*)/,
      more: (nearby, found) => {
        const [message = "", code] = found.message?.split(/ {2,}/) ?? [];
        const file = nearby.above(/^(?<file>(?:[A-Z]:)?[\w./\\][^:]*\.\w{1,6})$/, 60)?.file;
        return { message, code, file, kind: message.startsWith("Parsing error") ? "compile" : "lint" };
      },
    },
    { line: /^ESLint found too many warnings/, kind: "lint" },
    { line: /^No files matching the pattern ".*" were found/, kind: "missing-path" },
    {
      line: /^ESLint: \d+\.\d+\.\d+$/,
      more: (nearby) => (nearby.precedes(/^No files/) ? undefined : nearby.below(ANY_TEXT)),
    },
    { line: /^✖ \d+ problems? \([1-9]\d* errors?/, kind: "summary" },
  ],
  passes: [{ line: /^✖ \d+ problems? \(0 errors/ }, { line: /^✔ No ESLint warnings or errors/ }],
};
