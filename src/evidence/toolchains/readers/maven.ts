import { ANY_TEXT, type Reader } from "../reader.ts";
import { withSymbol } from "./javac.ts";

export const maven: Reader = {
  name: "maven",
  cues: ["[ERROR] ", "[INFO] "],
  rules: [
    { line: /^\[ERROR\] (?<file>\S+\.(?:java|kt)):\[\d+,\d+\] (?<message>.+)/, kind: "compile", more: withSymbol },
    {
      line: /^\[ERROR\] (?:[a-z]\w*\.)*(?<test>[A-Z][\w$]*\.\S+) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/,
      more: (nearby) => nearby.below(ANY_TEXT, 1) ?? {},
    },
    { line: /^\[ERROR\] {3}(?<test>[A-Z][\w$]*\.\w+):\d\S* (?:» )?(?<message>.+)/ },
    {
      line: /^\[ERROR\] (?<message>(?:Unknown lifecycle phase "[^"]*"|No plugin found for prefix \S+|Could not find the selected project.*))/,
      kind: "usage",
    },
    { line: /^\[ERROR\] (?<message>The goal you specified requires a project.*)/, kind: "missing-path" },
    {
      line: /^\[ERROR\] Failed to execute goal .*(?:Compilation failure|There are test failures)|^\[ERROR\] (?:Tests run: \d|After correcting the problems|\[Help 1\] http)|^\[INFO\] BUILD FAILURE/,
      kind: "summary",
    },
    {
      line: /^\[ERROR\] (?:COMPILATION ERROR|Failures:|Errors:|Please refer to|See |-> |To see|Re-run|For more| +mvn <args>)/,
      kind: "summary",
      strength: "hint",
    },
    { line: /^\[ERROR\] Failed to execute goal on project \S+ (?<message>.+)/, kind: "dependency" },
    { line: /^\[ERROR\] Failed to execute goal \S+ \(\S+ on project \S+ (?<message>.+)/ },
  ],
  passes: [{ line: /^\[INFO\] (?<message>BUILD SUCCESS)$/ }],
};
