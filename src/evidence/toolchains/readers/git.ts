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
    { line: /^fatal: (?<message>ambiguous argument .*: unknown revision.*)/, kind: "missing-path" },
    { line: /^fatal: (?<message>.+)/ },
    { line: /^CONFLICT \([\w/ ]+\): (?:Merge conflict in (?<file>.+))?/, kind: "repository" },
    { line: /^ ! \[(?:remote )?rejected\] /, kind: "repository" },
    {
      line: /^error: (?:failed to push some refs|could not apply [\da-f]{7})|^Automatic merge failed|^Could not apply [\da-f]{7}|^husky - \S+ (?:script failed|hook exited)/,
      kind: "summary",
    },
    {
      line: /^error: (?<message>(?:Your local changes|The following untracked|pathspec |cannot (?:pull|rebase|delete branch|lock ref)|[Tt]he branch |branch '|src refspec|patch failed|corrupt patch|update_ref|you need to resolve|\w+ is not possible because|No such remote|unable to (?:unlink|create|delete)).*)/,
    },
    {
      line: /^The following paths are ignored by one of your \.gitignore files/,
      more: (nearby) => ({
        message: `The following paths are ignored by .gitignore: ${nearby.below(/^(?<message>\S+)$/, 1)?.message ?? ""}`,
      }),
    },
    { line: /^There is no tracking information for the current branch|^No stash entries found/ },
    { line: /^git: (?<message>'\S+' is not a git command)/, kind: "usage" },
    { line: /^usage: git \S+/, kind: "summary", strength: "hint" },
    // The pre-commit framework.
    { line: /^(?<message>[^.]+)\.{3,}Failed$/, kind: "summary", strength: "proof" },
  ],
};
