import type { Reader } from "../reader.ts";

export const git: Reader = {
  name: "git",
  cues: [
    "\nfatal: ",
    "\nerror: ",
    "CONFLICT",
    "\ngit: ",
    "usage: git",
    ".gitignore files",
    "rejected]",
    "No stash",
    "no tracking",
    "Automatic merge",
    "Could not apply",
    "..Failed",
    "husky - ",
  ],
  kind: "repository",
  strength: "stray",
  rules: [
    {
      line: /^fatal: (?<message>ambiguous argument .*: unknown revision.*)/,
      cues: ["ambiguous argument"],
      kind: "missing-path",
    },
    { line: /^fatal: (?<message>.+)/, cues: ["fatal: "] },
    { line: /^CONFLICT \([\w/ ]+\): (?:Merge conflict in (?<file>.+))?/, cues: ["CONFLICT"], kind: "repository" },
    { line: /^ ! \[(?:remote )?rejected\] /, cues: ["rejected]"], kind: "repository" },
    {
      line: /^error: (?:failed to push some refs|could not apply [\da-f]{7})|^Automatic merge failed|^Could not apply [\da-f]{7}|^husky - \S+ (?:script failed|hook exited)/,
      cues: ["failed to push", "ould not apply", "Automatic merge", "husky - "],
      kind: "summary",
    },
    {
      line: /^error: (?<message>(?:Your local changes|The following untracked|pathspec |cannot (?:pull|rebase|delete branch|lock ref)|[Tt]he branch |branch '|src refspec|patch failed|corrupt patch|update_ref|you need to resolve|\w+ is not possible because|No such remote|unable to (?:unlink|create|delete)).*)/,
      cues: ["\nerror: "],
    },
    {
      line: /^The following paths are ignored by one of your \.gitignore files/,
      cues: [".gitignore files"],
      more: (nearby) => ({
        message: `The following paths are ignored by .gitignore: ${nearby.below(/^(?<message>\S+)$/, 1)?.message ?? ""}`,
      }),
    },
    {
      line: /^There is no tracking information for the current branch|^No stash entries found/,
      cues: ["no tracking", "No stash"],
    },
    { line: /^git: (?<message>'\S+' is not a git command)/, cues: ["not a git command"], kind: "usage" },
    { line: /^usage: git \S+/, cues: ["usage: git"], kind: "summary", strength: "hint" },
    // The pre-commit framework.
    { line: /^(?<message>[^.]+)\.{3,}Failed$/, cues: ["..Failed"], kind: "summary", strength: "proof" },
  ],
};
