import type { Reader } from "../reader.ts";

export const gh: Reader = {
  name: "gh",
  cues: ["gh auth login", "GraphQL: ", "HTTP ", "Unknown JSON field", "pull request", "api.github.com", "git remotes"],
  kind: "repository",
  strength: "stray",
  rules: [
    { line: /^(?:To get started with GitHub CLI|You are not logged into any GitHub hosts)/, kind: "auth" },
    { line: /^Unknown JSON field: /, kind: "usage" },
    // The installed version asks for something that the server has dropped, whatever the repository.
    { line: /^GraphQL: .{0,80}deprecated/, kind: "dependency", more: () => ({ code: "deprecated" }) },
    {
      line: /^GraphQL: (?:Pull request )?(?<code>Merge|Squash|Rebase|Auto) (?:commits|merges?) (?:are|is) not allowed/,
      kind: "usage",
      more: (_, { code = "" }) => ({ code: `--${code.toLowerCase()}` }),
    },
    { line: /^(?:[a-z ]+: )?(?<message>GraphQL: .+|HTTP [45]\d\d: .+)|^gh: .+ \(HTTP [45]\d\d\)$/ },
    // The address and the verb vary with the subcommand; the cause does not.
    {
      line: /^(?:[a-z ]+: )?(?:Get|Post|Put|Patch|Delete) "https:\/\/api\.github\.com[^"]*": (?<message>.+)/,
      kind: "network",
    },
    { line: /^error connecting to api\.github\.com/ },
    {
      line: /^(?:no (?:open )?pull requests found for|a pull request for branch "|no git remotes found|none of the git remotes)/,
    },
  ],
};
