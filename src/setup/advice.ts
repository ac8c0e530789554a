import type { WiredFile } from "../hosts/wiring/profile.ts";
import { isOnPath } from "../project/program.ts";
import { type Project, TREE_FOLDER } from "../project/project.ts";
import { isToCommit } from "./targets.ts";
import { ignoredAmong } from "./visibility.ts";

export const NOT_ON_PATH =
  "`carryover` is not on the PATH. Hooks do not need it, but an agent's own calls and a team's MCP entry do.";

/** What wiring these files leaves for the user to do. */
export function advice({ root }: Project, files: readonly WiredFile[], team: boolean): string[] {
  const toCommit = files.filter((file) => isToCommit(file, team)).map(({ path }) => path);
  const ignored = ignoredAmong(root, team ? [`${TREE_FOLDER}/config.json`, ...toCommit] : toCommit);
  return [
    ...files.flatMap(({ path, keepsFolder }) => (keepsFolder ? `Commit ${path}: ${keepsFolder}.` : [])),
    ...(ignored.length > 0
      ? [`Git ignores files that should be committed. Add them with: git add -f ${ignored.join(" ")}`]
      : []),
    ...(isOnPath("carryover") ? [] : [NOT_ON_PATH]),
  ];
}
