import type { Reader } from "../reader.ts";

/** The first line of a JavaScript error, as runtimes and test runners print it. */
export const THROWN = /^\s*(?:Uncaught )?(?<message>(?:[A-Z]\w*)?(?:Error|Exception)(?: \[\w+\])?: .+)/;

export const node: Reader = {
  name: "node",
  cues: ["    at ", "Node.js v", "Bun v", "Error ["],
  kind: "exception",
  rules: [
    {
      line: /^\[?(?<message>(?:(?:[A-Z]\w*)?(?:Error|Exception)(?: \[(?<code>\w+)\])?|error): .+)/,
      more: (nearby, { code }) => {
        const frame = nearby.below(/^\s+at (?:[^()]*\()?(?:file:\/\/)?(?<file>(?:\/|[A-Z]:)[^():]+):\d+:\d+/);
        // Only an uncaught error ends with the runtime's version. Any other may have been caught and logged.
        const isUncaught = nearby.precedes(/^(?:Node\.js|Bun) v\d/, 60) || nearby.above(/^\s+throw \S/, 3);
        if (isUncaught) return { ...frame, strength: "stray" };
        return frame || code || nearby.precedes(/^\s+at .*:\d+:\d+/) ? { ...frame, strength: "hint" } : undefined;
      },
    },
    {
      // An error that was logged after some words of the program's own.
      line: /^\S.{0,200}? (?<message>Error: \S.*)/,
      strength: "hint",
      more: (nearby) => (nearby.precedes(/^ {4}at /, 1) ? {} : undefined),
    },
    {
      line: /^Node\.js v\d+\.\d+\.\d+$/,
      kind: "summary",
      strength: "stray",
      more: (nearby) => nearby.above(/^\}$|^\s+at /, 2),
    },
  ],
};
