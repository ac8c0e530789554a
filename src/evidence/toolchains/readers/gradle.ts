import { ANY_TEXT, explained, type Reader } from "../reader.ts";

export const gradle: Reader = {
  name: "gradle",
  cues: [" FAILED", "What went wrong", "BUILD SUCCESSFUL"],
  rules: [
    {
      line: /^(?<test>[A-Za-z][\w.$]* > .+) FAILED$/,
      more: (nearby) => nearby.below(/^ {4}(?<message>\S.*?)(?: at (?<file>\w+\.\w+):\d+)?$/, 1) ?? {},
    },
    {
      line: /^\* What went wrong:$/,
      more: (nearby) => {
        const what = nearby.below(ANY_TEXT, 1);
        const why = nearby.below(/^> (?<message>.+)/, 2);
        if (!what || /^(?:Compilation (?:failed|error)|There were failing tests)/.test(why?.message ?? ""))
          return { ...what, kind: "summary" };
        if (/^(?:Task '[^']*' not found|Cannot locate tasks)/.test(what.message ?? ""))
          return { ...what, kind: "missing-script" };
        return { ...what, ...explained(what, why) };
      },
    },
    { line: /^BUILD FAILED in |^> Task \S+ FAILED$/, kind: "summary" },
  ],
  passes: [{ line: /^BUILD SUCCESSFUL in / }],
};
