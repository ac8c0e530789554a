import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { HOST_NAMES, type HostName } from "../hosts/names.ts";
import type { WiredFile } from "../hosts/wiring/profile.ts";
import { filesOf, PROFILES, pluginHosts, wiredHosts } from "../hosts/wiring/profiles.ts";
import { turnLearningOff } from "../learning/automatic.ts";
import { unlinkSkills } from "../learning/skills/links.ts";
import { readBytes } from "../project/files.ts";
import { askGit } from "../project/git.ts";
import { relativeTo } from "../project/paths.ts";
import { type Project, TREE_FOLDER, withoutLinks } from "../project/project.ts";
import { portableCaller } from "./caller.ts";
import { carryOut, type FileReport, isReal, type Problem, plan, removing, reportOf, type Target } from "./changes.ts";
import { instructionBlock } from "./instructions.ts";
import { type Ledger, ledgerKey, readLedger } from "./ledger.ts";
import { configTarget, settingsEdit, targetAt } from "./targets.ts";
import { exclusions, isIgnored, isTracked } from "./visibility.ts";

export interface UnwireReport {
  files: FileReport[];
  problems: Problem[];
  /** Hosts whose wiring came with the repository, and was given back as it was. */
  stillWired: HostName[];
  /** Hosts that go on calling us through the plugin, which is the user's for every project. */
  plugins: HostName[];
  /** The folders of memory that were deleted. */
  purged: string[];
}

function worktreeRoots({ root }: Project): string[] {
  const listed = askGit(root, ["worktree", "list", "--porcelain"])?.match(/(?<=^worktree ).+/gm) ?? [];
  return [...new Set([root, ...listed.filter((folder) => existsSync(folder)).map(withoutLinks)])];
}

/** In other worktrees, only what is personal or was wired for all of them: the rest belongs to their branches. */
function settingsFiles(project: Project, ledger: Ledger): Target[] {
  const isInReach = (root: string, { path, inMainWorktree }: WiredFile): boolean =>
    root === project.root ||
    (inMainWorktree && ledgerKey(project, join(root, path)) in ledger.files) ||
    isIgnored(root, path);
  return worktreeRoots(project).flatMap((root) =>
    filesOf(HOST_NAMES)
      .filter((wired) => existsSync(join(root, wired.path)) && isInReach(root, wired))
      .map((wired) => targetAt(root, wired.path, settingsEdit(root, wired, portableCaller()))),
  );
}

/** Those that hosts read now, and those that they read when `init` ran. */
function instructionFiles({ root, localDir }: Project, ledger: Ledger): Target[] {
  const earlier = Object.keys(ledger.files).flatMap((key) => relativeTo(root, resolve(localDir, key)) ?? []);
  const paths = [...HOST_NAMES.map((host) => PROFILES[host].instructionFile(root)), ...earlier];
  return [...new Set(paths)]
    .filter((path) => path.endsWith(".md"))
    .map((path) => targetAt(root, path, instructionBlock(root, path, false)));
}

/** A file that cannot be read was not wired either. */
function mentionsUs(file: string): boolean {
  try {
    return readBytes(file, 0).includes("carryover");
  } catch {
    return false;
  }
}

/** Takes out what `wire` added, and nothing else. Memory stays, unless it is to be purged. */
export function unwire(project: Project, { purge = false } = {}): UnwireReport {
  const ledger = readLedger(project);
  const config = configTarget(project);
  const isConfigOurs =
    ledgerKey(project, config.file) in ledger.files && !isTracked(project.root, `${TREE_FOLDER}/config.json`);
  const candidates = [...settingsFiles(project, ledger), ...instructionFiles(project, ledger)];
  const isInLedger = ({ file }: Target): boolean => ledgerKey(project, withoutLinks(file)) in ledger.files;
  const hasWired = candidates.some(isInLedger);
  // Committed wiring that this clone never touched is taken out only when there is nothing of its own left to undo.
  const isOurs = (target: Target): boolean =>
    isInLedger(target) || (!(target.tracked && hasWired) && mentionsUs(target.file));
  const targets = candidates.filter(isOurs);
  const { changes, problems } = plan(project, ledger, [...targets, ...(isConfigOurs ? [config] : [])], removing);
  // A personal file that could not be cleaned stays hidden from git.
  if (project.gitDir && problems.length === 0)
    changes.push(...plan(project, ledger, [exclusions(project)], removing).changes);

  unlinkSkills(project);
  turnLearningOff(project);
  // What is left in another worktree, or in a file with a problem, is still to be given back byte for byte.
  const left = Object.entries(ledger.files).filter(([key]) => {
    const file = resolve(project.localDir, key);
    return existsSync(file) && file !== config.file;
  });
  carryOut(project, { ...ledger, hosts: [], files: Object.fromEntries(left) }, changes);
  const purged = purge
    ? [join(project.root, TREE_FOLDER), project.localDir].filter((folder) => existsSync(folder))
    : [];
  for (const folder of purged) rmSync(folder, { recursive: true, force: true });
  return {
    files: changes.filter(isReal).map(reportOf),
    problems,
    stillWired: problems.length > 0 ? [] : wiredHosts(project),
    plugins: pluginHosts(project),
    purged,
  };
}
