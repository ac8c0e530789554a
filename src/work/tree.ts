import { createHash } from "node:crypto";
import { readdirSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TreeSnapshot } from "../journal/event.ts";
import { stampOf } from "../memory/record-index.ts";
import type { Deadline } from "../project/deadline.ts";
import { lstatOf } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { type Project, TREE_FOLDER } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";

/** Records, skills and the files that `init` adds to a host's folder are not the code, so none makes a check stale. */
const OURS = [TREE_FOLDER, ".agents/skills", ".claude/skills", ".*/carryover.*"];
const CODE = ["--", ".", ...OURS.map((pattern) => `:(exclude)${pattern}`)];

/** With more uncommitted files than this, the tree is not fingerprinted. */
const MAX_DIRTY_FILES = 2_000;

function ask(project: Project, args: string[], deadline: Deadline, input?: string): string | undefined {
  return deadline() > 0 ? askGit(project.root, args, { timeoutMs: deadline(), input }) : undefined;
}

/** Git ends an untracked repository's path with a slash. That may be another agent's worktree, and is not this code. */
function isCode(path: string): boolean {
  return path !== "" && !path.endsWith("/");
}

function submoduleAt(project: Project, path: string): Project | undefined {
  const root = join(project.root, path);
  return lstatOf(root)?.isDirectory() && lstatOf(join(root, ".git")) ? { ...project, root } : undefined;
}

/** Its commit, which is what its parent would record, and a mark of whatever is uncommitted in it. */
function submoduleId({ head = "", dirty }: TreeSnapshot): string {
  return Object.keys(dirty).length > 0 ? `${head}+${fingerprint(JSON.stringify(dirty))}` : head;
}

/** The blob id that each path would have if it were committed now. */
function blobIds(project: Project, paths: string[], deadline: Deadline): TreeSnapshot["dirty"] | undefined {
  const ids: TreeSnapshot["dirty"] = {};
  const files: string[] = [];
  for (const path of paths) {
    const file = join(project.root, path);
    const stats = lstatOf(file);
    if (stats?.isFile()) files.push(path);
    else if (stats?.isSymbolicLink()) {
      const target = readlinkSync(file);
      ids[path] = createHash("sha1")
        .update(`blob ${Buffer.byteLength(target)}\0${target}`)
        .digest("hex");
    } else {
      const submodule = submoduleAt(project, path);
      const inside = submodule && takeSnapshot(submodule, deadline);
      if (submodule && !inside) return undefined;
      ids[path] = inside ? submoduleId(inside) : null;
    }
  }
  if (files.length === 0) return ids;
  const quoted = files.map((path) => JSON.stringify(path)).join("\n");
  const hashes = ask(project, ["hash-object", "--stdin-paths"], deadline, quoted)?.split("\n");
  return hashes && { ...ids, ...Object.fromEntries(files.map((path, index) => [path, hashes[index] ?? null])) };
}

/** Without git there is no ignore file to obey, so the usual caches and build outputs are left out by name. */
const NOT_CODE = /^(?:\.|(?:node_modules|__pycache__|venv|target|dist|build|coverage)$)/;

/** The files of a project without git; undefined when there are too many. */
function plainFiles(root: string, deadline: Deadline): string[] | undefined {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (deadline() <= 0 || files.length > MAX_DIRTY_FILES) return undefined;
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!NOT_CODE.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files.length > MAX_DIRTY_FILES ? undefined : files;
}

function plainSnapshot({ root }: Project, deadline: Deadline): TreeSnapshot | undefined {
  const stamp = (path: string): string => stampOf(lstatOf(join(root, path)));
  const files = plainFiles(root, deadline);
  return files && { dirty: Object.fromEntries(files.map((path) => [path, stamp(path)])) };
}

/** The tree's content now; undefined when it cannot be read in time. */
export function takeSnapshot(project: Project, deadline: Deadline): TreeSnapshot | undefined {
  if (!project.gitDir) return plainSnapshot(project, deadline);
  const flags = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames", "--untracked-files=all"];
  const entries = ask(project, ["status", ...flags, ...CODE], deadline)?.split("\0");
  if (!entries) return undefined;
  const head = entries.map((entry) => /^# branch\.oid ([0-9a-f]+)$/.exec(entry)?.[1]).find(Boolean);
  const paths = entries.flatMap((entry) => /^(?:1(?: \S+){7}|u(?: \S+){9}|\?) (.+)$/s.exec(entry)?.[1] ?? []);
  const dirty = paths.length > MAX_DIRTY_FILES ? undefined : blobIds(project, paths.filter(isCode), deadline);
  return dirty && { head, dirty };
}

/** Each path's blob id before and after, for the paths that differ between two commits. */
function committedChanges(project: Project, from: string | undefined, to: string | undefined, deadline: Deadline) {
  const changes = new Map<string, [string | null, string | null]>();
  if (from === to) return changes;
  const empty = from && to ? "" : ask(project, ["hash-object", "-t", "tree", "--stdin"], deadline, "")?.trim();
  const raw = ask(
    project,
    ["diff-tree", "-r", "-z", "--no-renames", from ?? `${empty}`, to ?? `${empty}`, ...CODE],
    deadline,
  );
  if (raw === undefined) return undefined;
  const present = (id = ""): string | null => (/^0*$/.test(id) ? null : id);
  for (const [, before, after, path = ""] of raw.matchAll(/:\d+ \d+ (\w+) (\w+) \w+\0([^\0]+)\0/g)) {
    changes.set(path, [present(before), present(after)]);
  }
  return changes;
}

/** Paths whose content differs between two snapshots. Committing changes nothing. Undefined when git cannot say. */
export function changedPaths(
  project: Project,
  from: TreeSnapshot,
  to: TreeSnapshot,
  deadline: Deadline,
): string[] | undefined {
  const committed = committedChanges(project, from.head, to.head, deadline);
  if (!committed) return undefined;
  const content = (snapshot: TreeSnapshot, path: string, side: 0 | 1): string | null | undefined =>
    Object.hasOwn(snapshot.dirty, path) ? snapshot.dirty[path] : committed.get(path)?.[side];
  const candidates = new Set([...Object.keys(from.dirty), ...Object.keys(to.dirty), ...committed.keys()]);
  return [...candidates].filter((path) => content(from, path, 0) !== content(to, path, 1)).sort();
}

/** When a file last changed, in milliseconds. A deletion shows in the time of the nearest folder that is left. */
export function changeTime(file: string): number {
  return lstatOf(file)?.ctimeMs ?? changeTime(dirname(file));
}

/**
 * When any file last changed, in milliseconds. A snapshot describes the code of an earlier run only if nothing has
 * changed since that run, and this also catches a change that was undone. `differing` adds files that may be gone,
 * and the submodules to look into.
 */
export function lastChangeTime(project: Project, differing: string[], deadline: Deadline): number | undefined {
  const listed = project.gitDir
    ? ask(project, ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...CODE], deadline)?.split("\0")
    : plainFiles(project.root, deadline);
  if (listed === undefined) return undefined;
  let latest = 0;
  for (const submodule of differing.flatMap((path) => submoduleAt(project, path) ?? [])) {
    const time = lastChangeTime(submodule, [], deadline);
    if (time === undefined) return undefined;
    latest = Math.max(latest, time);
  }
  for (const path of [...listed, ...differing]) {
    if (deadline() <= 0) return undefined;
    if (isCode(path)) latest = Math.max(latest, changeTime(`${project.root}/${path}`));
  }
  return latest;
}
