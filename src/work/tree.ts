import { createHash } from "node:crypto";
import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { TreeSnapshot } from "../journal/event.ts";
import { stampOf } from "../memory/record-index.ts";
import type { Deadline } from "../project/deadline.ts";
import { lstatOf } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { type Project, TREE_FOLDER } from "../project/project.ts";
import { fingerprint } from "../project/text.ts";
import { isLeftover, isStub } from "./ignored-folders.ts";

/** Records, skills and the files that `init` adds to a host's folder are not the code, so none makes a check stale. */
const OURS = [TREE_FOLDER, ".agents/skills", ".claude/skills", ".*/carryover.*"];
export const CODE = ["--", ".", ...OURS.map((pattern) => `:(exclude)${pattern}`)];

/** Past this many uncommitted files, those of the fullest folders are not listed one by one, but share a stamp. */
const MAX_LISTED_FILES = 2_000;
const MAX_UNSEEN_PATHS = 100;

/** An ignored file that is source or settings, unlike a log or a binary. Those in dot folders belong to other tools. */
const IGNORED_CODE =
  /^(?!(?:.*\/)?\.[^/]+\/)(?:.*\/)?(?:\.env[^/]*|[^/]+\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|sh|json|ya?ml|toml|ini|cfg|conf|env|local|properties))$/;

export function ask(project: Project, args: string[], deadline: Deadline, input?: string): string | undefined {
  return deadline() > 0 ? askGit(project.root, args, { timeoutMs: deadline(), input }) : undefined;
}

/** Git ends an untracked repository's path with a slash. That may be another agent's worktree, and is not this code. */
export function isCode(path: string): boolean {
  return path !== "" && !path.endsWith("/");
}

/** Changes with any write or change of mode. */
function changeStamp({ root }: Project, path: string): string {
  const stats = lstatOf(join(root, path));
  return stats ? `${stampOf(stats)}:${stats.mode}` : "";
}

/** Whether a file can be run is part of the code. */
function withMode(id: string, isExecutable: boolean): string {
  return isExecutable ? `${id}+x` : id;
}

export function submoduleAt(project: Project, path: string): Project | undefined {
  const root = join(project.root, path);
  return lstatOf(root)?.isDirectory() && lstatOf(join(root, ".git")) ? { ...project, root } : undefined;
}

/** Its commit, which is what its parent would record, and a mark of whatever is uncommitted in it. */
function submoduleId({ head = "", dirty, stamps }: TreeSnapshot): string {
  const uncommitted = { ...dirty, ...stamps };
  return Object.keys(uncommitted).length > 0 ? `${head}+${fingerprint(JSON.stringify(uncommitted))}` : head;
}

/** An uncommitted path. Git gives the mode of one that it tracks, since not every disk keeps modes. */
interface Uncommitted {
  path: string;
  mode?: string;
}

/** The blob id that each path would have if it were committed now. */
function blobIds(project: Project, entries: Uncommitted[], deadline: Deadline): TreeSnapshot["dirty"] | undefined {
  const ids: TreeSnapshot["dirty"] = {};
  const files: { path: string; isExecutable: boolean }[] = [];
  let algorithm: string | undefined;
  for (const { path, mode } of entries) {
    const file = join(project.root, path);
    const stats = lstatOf(file);
    if (stats?.isFile()) files.push({ path, isExecutable: mode ? mode === "100755" : (stats.mode & 0o100) > 0 });
    else if (stats?.isSymbolicLink()) {
      const target = readlinkSync(file);
      algorithm ??= ask(project, ["rev-parse", "--show-object-format"], deadline)?.trim();
      if (!algorithm) return undefined;
      ids[path] = createHash(algorithm === "sha256" ? algorithm : "sha1")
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
  const quoted = files.map(({ path }) => JSON.stringify(path)).join("\n");
  const hashes = ask(project, ["hash-object", "--stdin-paths"], deadline, quoted)?.split("\n");
  if (!hashes) return undefined;
  for (const [index, { path, isExecutable }] of files.entries())
    ids[path] = withMode(hashes[index] ?? "", isExecutable);
  return ids;
}

/** Without git there is no ignore file to obey, so the usual caches and build outputs are left out by name. */
export const NOT_CODE = /^(?:\.|(?:node_modules|__pycache__|venv|target|dist|build|coverage)$)/;

/** The files of a project without git; undefined when they cannot be listed in time. */
export function plainFiles(root: string, deadline: Deadline): string[] | undefined {
  const files: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    if (deadline() <= 0) return undefined;
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!NOT_CODE.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}

/** The files that are few enough to list, and a stamp for each group of the others, under a name that can be shown. */
function fewOf(
  project: Project,
  files: Uncommitted[],
  kindOf: (file: Uncommitted) => string,
): { listed: Uncommitted[]; stamps: Record<string, string> } {
  const nameOf = (file: Uncommitted): string => `${kindOf(file)} in ${/^[^/]+\//.exec(file.path) ?? "the root"}`;
  const stamps: Record<string, string> = {};
  if (files.length <= MAX_LISTED_FILES) return { listed: files, stamps };
  const groups = new Map<string, Uncommitted[]>(files.map((file) => [nameOf(file), []]));
  for (const file of files) groups.get(nameOf(file))?.push(file);
  const listed: Uncommitted[] = [];
  for (const [name, group] of [...groups].sort(([, a], [, b]) => a.length - b.length)) {
    if (listed.length + group.length <= MAX_LISTED_FILES) listed.push(...group);
    else stamps[name] = fingerprint(group.map(({ path }) => `${path}:${changeStamp(project, path)}`).join("\0"));
  }
  return { listed, stamps };
}

/** Those of these paths that a check may depend on: folders first, and those nearest to the root. */
function unseenAmong(paths: string[]): string[] {
  const rank = (path: string): number => path.split("/").length + (path.endsWith("/") ? 0 : 1_000);
  const wanted = paths.filter((path) => !isLeftover(path));
  return wanted.sort((a, b) => rank(a) - rank(b)).slice(0, MAX_UNSEEN_PATHS);
}

function plainSnapshot(project: Project, deadline: Deadline): TreeSnapshot | undefined {
  const files = plainFiles(project.root, deadline)?.filter((path) => !isStub(lstatOf(join(project.root, path))));
  if (!files) return undefined;
  const { listed, stamps } = fewOf(
    project,
    files.map((path) => ({ path })),
    () => "files",
  );
  const stamp = (path: string): string => {
    const stats = lstatOf(join(project.root, path));
    return withMode(stampOf(stats), ((stats?.mode ?? 0) & 0o100) > 0);
  };
  const left = readdirSync(project.root).filter((name) => NOT_CODE.test(name));
  const unseen = unseenAmong(
    left.flatMap((name) => (lstatOf(join(project.root, name))?.isDirectory() ? `${name}/` : [])),
  );
  return { dirty: Object.fromEntries(listed.map(({ path }) => [path, stamp(path)])), stamps, unseen };
}

const STATUS = [
  ...["status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames"],
  ...["--untracked-files=all", "--ignored=matching", "--ignore-submodules=none"],
];
const CHANGED = /^(?:1(?: \S+){4} (\d+)(?: \S+){2}|u(?: \S+){5} (\d+)(?: \S+){3}|\?) (.+)$/s;

/** The tree's content now; undefined when git fails or runs out of time. */
export function takeSnapshot(project: Project, deadline: Deadline): TreeSnapshot | undefined {
  if (!project.gitDir) return plainSnapshot(project, deadline);
  const entries = ask(project, [...STATUS, ...CODE], deadline)?.split("\0");
  const index = entries && ask(project, ["ls-files", "-z", "-v", ...CODE], deadline);
  if (!entries || index === undefined) return undefined;
  const head = entries.map((entry) => /^# branch\.oid ([0-9a-f]+)$/.exec(entry)?.[1]).find(Boolean);
  const uncommitted = entries.flatMap((entry): Uncommitted[] => {
    const [, mode, unmergedMode, path = ""] = CHANGED.exec(entry) ?? [];
    const isNewStub = entry.startsWith("?") && isStub(lstatOf(join(project.root, path)));
    return isCode(path) && !isNewStub ? [{ path, mode: mode ?? unmergedMode }] : [];
  });
  const { listed, stamps } = fewOf(project, uncommitted, ({ mode }) => (mode ? "files" : "new files"));
  const dirty = blobIds(project, listed, deadline);

  // `git status` says nothing of a file that is marked skip-worktree or assume-unchanged.
  const marked = [...index.matchAll(/(?:^|\0)[Sa-z] ([^\0]+)/g)].map(([, path = ""]) => path);
  const ignored = entries.flatMap((entry) => (entry.startsWith("! ") ? entry.slice(2) : []));
  const unwatched = [...marked, ...ignored.filter((path) => IGNORED_CODE.test(path))].filter((path) => {
    const stats = lstatOf(join(project.root, path));
    return stats && !isStub(stats);
  });
  const hidden = fewOf(
    project,
    unwatched.map((path) => ({ path })),
    () => "ignored files",
  );
  for (const { path } of hidden.listed) stamps[path] = changeStamp(project, path);
  const clones = entries.flatMap((entry) => /^\? (.+\/)$/s.exec(entry)?.[1] ?? []);
  const unseen = unseenAmong([...clones, ...ignored.filter((path) => !IGNORED_CODE.test(path))]);
  return dirty && { head, dirty, stamps: { ...stamps, ...hidden.stamps }, unseen };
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
  const present = (id = "", mode = ""): string | null => (/^0*$/.test(id) ? null : withMode(id, mode === "100755"));
  for (const [, was, is, before, after, path = ""] of raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)) {
    changes.set(path, [present(before, was), present(after, is)]);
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

/** What differs among the files that two snapshots know only by their stamps. */
export function changedStamps({ stamps: from }: TreeSnapshot, { stamps: to = {} }: TreeSnapshot): string[] {
  return from ? Object.keys({ ...from, ...to }).filter((path) => from[path] !== to[path]) : [];
}
