import type { Reader } from "../reader.ts";

/** Uncaught exceptions, Bundler, Rake and Minitest. */
export const ruby: Reader = {
  name: "ruby",
  cues: [
    ":in ",
    "bundler: ",
    "Could not find ",
    " assertions, ",
    "build task",
    "No Rakefile",
    "locate Gemfile",
    "Your Ruby version",
    "already activated",
  ],
  kind: "exception",
  rules: [
    {
      line: /^(?<file>\S+):\d+:in [`'][^']*': (?<message>.+ \([A-Z][\w:]*\))$/,
      strength: "stray",
    },
    { line: /^bundler: (?<message>command not found: .+)/ },
    { line: /^Could not find (?:gem '|.* in locally installed gems)/, kind: "dependency" },
    { line: /^(?<message>Don't know how to build task '[^']+')/, kind: "missing-script" },
    { line: /^No Rakefile found|^Could not locate Gemfile/, kind: "missing-path" },
    { line: /^Your Ruby version is |^(?:Gem::LoadError: )?You have already activated /, kind: "dependency" },
    { line: /^\d+ runs, \d+ assertions, (?!0 failures, 0 errors)/, kind: "summary" },
  ],
  passes: [{ line: /^[1-9]\d* runs, \d+ assertions, 0 failures, 0 errors/ }],
};
