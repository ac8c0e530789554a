import { join } from "node:path";
import { readText } from "../project/files.ts";
import type { Project } from "../project/project.ts";

/** Where wired hosts look for skills, for those that do not read `.agents/skills`. */
export function hostSkillFolders({ root }: Project): string[] {
  const isWired = ["settings.json", "settings.local.json"].some((file) =>
    readText(join(root, ".claude", file))?.includes("carryover"),
  );
  return isWired ? [join(root, ".claude", "skills")] : [];
}
