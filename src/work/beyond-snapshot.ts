import { dirname, join } from "node:path";
import type { TreeSnapshot } from "../journal/event.ts";
import type { Deadline } from "../project/deadline.ts";
import { messageOf } from "../project/errors.ts";
import { lstatOf } from "../project/files.ts";
import { git } from "../project/git.ts";
import { type Project, TREE_FOLDER } from "../project/project.ts";
import { isStub } from "./ignored-folders.ts";
import { ask, CODE, isCode, NOT_CODE, plainFiles, submoduleAt } from "./tree.ts";

// What a snapshot cannot say of the tree: when it changed, and where the snapshot is blind.

/** What a check leaves behind as it runs, in a project that does not ignore it. */
const BY_PRODUCT =
  /(?:^|\/)(?:__pycache__|node_modules|\.\w+_cache|\.nyc_output|\.coverage|\.eslintcache)(?:\/|$)|^(?:coverage|htmlcov)\/|\.(?:log|tsbuildinfo)$/;

/** A worktree, whose `.git` is a file, is another agent's copy of the code and not a part of it. */
function isInNestedClone(root: string, path: string): boolean {
  const folder = dirname(path);
  if (folder === dirname(folder)) return false;
  return lstatOf(join(root, folder, ".git"))?.isDirectory() || isInNestedClone(root, folder);
}

/** Those of these files that a snapshot does not see. Undefined when git cannot say. */
export function ignoredAmong(project: Project, paths: string[], deadline: Deadline): string[] | undefined {
  const exclusions = CODE.slice(2);
  const code = paths.filter((path) => !BY_PRODUCT.test(path) || path.includes("node_modules/"));
  if (!project.gitDir) return code.filter((path) => /^(?:node_modules|venv|target|dist|build)\//.test(path));
  if (code.length === 0) return [];
  const wanted = [...code.map((path) => `:(literal)${path}`), ...exclusions];
  const listed = ask(
    project,
    ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...wanted],
    deadline,
  );
  return listed
    ?.split("\0")
    .filter(isCode)
    .concat(code.filter((path) => isInNestedClone(project.root, path)));
}

/** False for a folder that is missing, ignored, a link or another repository: a snapshot says nothing of what is there. */
export function seesInto(project: Project, folder: string, deadline: Deadline): boolean {
  if (folder === ".") return true;
  if (!lstatOf(join(project.root, folder))?.isDirectory()) return false;
  if (!project.gitDir) return !folder.split("/").some((name) => NOT_CODE.test(name));
  const list = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", `:(literal)${folder}`];
  return ask(project, list, deadline)?.split("\0").some(isCode) === true;
}

/** Why git does not work in this project, if it does not. */
export function gitFault({ root, gitDir }: Project): string | undefined {
  try {
    if (gitDir) git(root, ["ls-files", "--", TREE_FOLDER], { timeoutMs: 2_000 });
    return undefined;
  } catch (error) {
    return messageOf(error).split("\n", 1)[0];
  }
}

/** When a file last changed, in milliseconds. A deletion shows in the time of the nearest folder that is left. */
export function changeTime(file: string): number {
  return lstatOf(file)?.ctimeMs ?? changeTime(dirname(file));
}

/**
 * When any file last changed, in milliseconds. A snapshot describes the code of an earlier run only if nothing has
 * changed since that run began, and this also catches a change that was undone. `also` adds files that git does not
 * list, and the submodules to look into. `before` is an earlier snapshot: what it knew to be gone has not changed since.
 */
export function lastChangeTime(
  project: Project,
  also: string[],
  before: TreeSnapshot | undefined,
  deadline: Deadline,
): number | undefined {
  const listed = project.gitDir
    ? ask(project, ["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard", ...CODE], deadline)?.split(
        "\0",
      )
    : plainFiles(project.root, deadline)?.map((path) => `? ${path}`);
  if (listed === undefined) return undefined;
  let latest = 0;
  for (const submodule of also.flatMap((path) => submoduleAt(project, path) ?? [])) {
    const time = lastChangeTime(submodule, [], undefined, deadline);
    if (time === undefined) return undefined;
    latest = Math.max(latest, time);
  }
  for (const entry of [...listed, ...also.map((path) => `? ${path}`)]) {
    if (deadline() <= 0) return undefined;
    const [tag, path] = [entry[0], entry.slice(2)];
    if (!isCode(path) || (tag === "?" && BY_PRODUCT.test(path))) continue;
    const stats = lstatOf(`${project.root}/${path}`);
    // A sparse checkout leaves its other files out on purpose.
    const isExcused = stats ? tag === "?" && isStub(stats) : tag === "S" || before?.dirty[path] === null;
    if (!isExcused) latest = Math.max(latest, stats?.ctimeMs ?? changeTime(`${project.root}/${path}`));
  }
  return latest;
}
