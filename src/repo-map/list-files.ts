import { existsSync } from "node:fs";
import { join } from "node:path";
import { git } from "../project/git.ts";
import { localFolder, type Project } from "../project/project.ts";

const MARKED_IN_ATTRIBUTES = ["linguist-generated", "linguist-vendored"].flatMap((name) => [
  `:(exclude,attr:${name})`,
  `:(exclude,attr:${name}=true)`,
]);

function listIn(folder: string, gitOptions: string[] = []): string[] {
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ".", ...MARKED_IN_ATTRIBUTES];
  // A file in conflict is listed once for each side.
  return [...new Set(git(folder, [...gitOptions, ...list]).split("\0"))].filter(Boolean);
}

/** Every path that git does not ignore and `.gitattributes` does not call generated. Links are not followed. */
export function listFiles(project: Project): string[] {
  if (project.gitDir) return listIn(project.root).filter((path) => !path.endsWith("/"));
  // An empty repository of our own lets git apply the ignore rules of a folder that has none.
  const empty = localFolder(project, "empty.git");
  if (!existsSync(join(empty, "HEAD"))) git(empty, ["init", "--quiet", "--bare", "--template="]);
  // Such a folder may be a workspace of several repositories, which git lists with a closing slash.
  return listIn(project.root, [`--git-dir=${empty}`, "--work-tree=."]).flatMap((path) =>
    path.endsWith("/") ? listIn(join(project.root, path)).map((inner) => path + inner) : path,
  );
}
