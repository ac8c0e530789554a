import { type Details, explained, type Nearby, type Reader } from "../reader.ts";

/** "cannot find symbol" names the symbol a few lines further down. */
export function withSymbol(nearby: Nearby, found: Details): Details {
  return explained(found, nearby.below(/^(?:\[ERROR\])? +symbol: +(?<message>\S.*)/, 3));
}

/** The Java and Kotlin compilers, and exceptions that end a JVM. */
export const javac: Reader = {
  name: "javac",
  cues: [".java:", ".kt", "Exception in thread", "main class"],
  kind: "exception",
  rules: [
    { line: /^ *(?<file>\S+\.java):\d+: error: (?<message>.+)/, kind: "compile", more: withSymbol },
    { line: /^e: (?:file:\/\/)?(?<file>\S+\.kts?):\d+:\d+:? (?<message>.+)/, kind: "compile" },
    { line: /^Exception in thread "[^"]*" (?<message>.+)/, strength: "stray" },
    { line: /^Error: (?<message>Could not find or load main class .+)/, kind: "missing-module" },
  ],
};
