import { homedir } from "node:os";
import { dirname } from "node:path";
import { HOST_NAMES, type HostName } from "../hosts/names.ts";
import { PROFILES } from "../hosts/wiring/profiles.ts";
import { linkSkills } from "../learning/skills/links.ts";
import { readConfig } from "../project/config.ts";
import { CarryoverError, oneOf } from "../project/errors.ts";
import { relativeTo } from "../project/paths.ts";
import { type Project, withoutLinks } from "../project/project.ts";
import { advice } from "./advice.ts";
import { adding, carryOut, type FileReport, isReal, type Problem, plan, reportOf } from "./changes.ts";
import { detectHosts } from "./detect.ts";
import { installLauncher } from "./launcher.ts";
import { readLedger } from "./ledger.ts";
import { configTarget, instructionTargets, neededFiles, settingsTargets } from "./targets.ts";

export interface WireOptions {
  /** By default, the hosts that are found. */
  hosts?: readonly string[];
  /** Write wiring that is fit to commit. */
  team?: boolean;
  dryRun?: boolean;
}

export interface WireReport {
  /** Each with the approvals that the user still owes it. */
  hosts: { name: HostName; approvals: string[] }[];
  /** Only the files that changed. */
  files: FileReport[];
  problems: Problem[];
  /** What else the user must know or do for the wiring to work. */
  notes: string[];
}

const NONE_FOUND =
  "No coding agent was found, so no hooks were installed. Run `carryover init` again once you have one, or name it with --host.";

function owedApprovals(project: Project, host: HostName, toChange: readonly FileReport[]): string[] {
  return PROFILES[host]
    .approvals(project)
    .filter(({ granted, covers }) => !granted || toChange.some(({ file }) => file === covers))
    .map(({ what }) => what);
}

function checkPlace({ root, localDir, writableDir }: Project): void {
  if (root === dirname(root) || relativeTo(root, withoutLinks(homedir())) === ".") {
    throw new CarryoverError(
      "REFUSED",
      `Wiring ${root} would change the hosts' global settings. Run this in a project's folder.`,
    );
  }
  if (writableDir !== localDir) {
    throw new CarryoverError(
      "REFUSED",
      `${localDir} cannot be written. Run this yourself, outside any agent's sandbox.`,
    );
  }
}

function chooseHosts(project: Project, named: readonly string[]): HostName[] {
  if (named.length > 0) return [...new Set(named.map((name) => oneOf("host", name, HOST_NAMES)))];
  const found = detectHosts(project);
  return found.length > 0 ? found : ["generic"];
}

/** Connects hosts to this project. A second run changes nothing. */
export function wire(
  project: Project,
  { hosts: named = [], team = false, dryRun = false }: WireOptions = {},
): WireReport {
  const hosts = chooseHosts(project, named);
  checkPlace(project);
  // A project of a later format is refused before anything is written.
  readConfig(project);
  const ledger = readLedger(project);
  const files = neededFiles(project, hosts, team);
  const targets = [
    configTarget(project),
    ...settingsTargets(project, files, team),
    ...instructionTargets(project, hosts, team),
  ];
  const { changes, problems } = plan(project, ledger, targets, adding);
  if (!dryRun) {
    installLauncher();
    carryOut(project, { ...ledger, hosts: [...new Set([...ledger.hosts, ...hosts])] }, changes);
    linkSkills(project);
  }
  const changed = changes.filter(isReal).map(reportOf);
  return {
    hosts: hosts.map((name) => ({ name, approvals: owedApprovals(project, name, dryRun ? changed : []) })),
    files: changed,
    problems,
    notes: [...(named.length === 0 && hosts.includes("generic") ? [NONE_FOUND] : []), ...advice(project, files, team)],
  };
}
