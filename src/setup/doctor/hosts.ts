import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { INSTRUCTION_MARKERS } from "../../audit/markdown.ts";
import { HOST_NAMES, type HostName } from "../../hosts/names.ts";
import type { WiredFile } from "../../hosts/wiring/profile.ts";
import { PROFILES, pluginHosts, wiredHosts } from "../../hosts/wiring/profiles.ts";
import { namesLauncher } from "../../hosts/wiring/recognise.ts";
import type { Store } from "../../memory/store.ts";
import { isInitialised } from "../../project/config.ts";
import { dayOf } from "../../project/dates.ts";
import { readText } from "../../project/files.ts";
import { asObject } from "../../project/json.ts";
import { relativeTo, toSlashes } from "../../project/paths.ts";
import { isOnPath } from "../../project/program.ts";
import type { Project } from "../../project/project.ts";
import { NOT_A_ROUTE, selectSessions } from "../../work/sessions.ts";
import { NOT_ON_PATH } from "../advice.ts";
import { portableCaller } from "../caller.ts";
import { adding, type Change, carryOut, isReal, type Plan, plan, type Target } from "../changes.ts";
import { detectHosts } from "../detect.ts";
import { installLauncher, isLauncherCurrent, launcherFile } from "../launcher.ts";
import { ledgerKey, readLedger } from "../ledger.ts";
import { instructionTargets, neededFiles, settingsEdit, settingsTargets, targetAt } from "../targets.ts";
import { type Check, FIX } from "./finding.ts";

function checkLauncher(): Check {
  const subject = "launcher";
  if (isLauncherCurrent()) return { subject, status: "ok", message: "Hooks start this installation." };
  const fault: Pick<Check, "status" | "message"> = existsSync(launcherFile())
    ? {
        status: "warning",
        message: `${launcherFile()} is out of date, or starts another installation of Carryover or Node.`,
      }
    : { status: "error", message: `${launcherFile()} is missing, so personal hooks do nothing.` };
  return { subject, ...fault, remedy: FIX, fix: () => installLauncher() };
}

function checkPath(): Check[] {
  const remedy = "Install it with `npm install -g`, as the README says.";
  return isOnPath("carryover") ? [] : [{ subject: "launcher", status: "warning", message: NOT_ON_PATH, remedy }];
}

const runInit = (host: HostName, flags = ""): string => `Run \`carryover init --host ${host}${flags}\`.`;

/** The files that only `init --team` writes, where it has written them: here, or in a teammate's clone. */
function teamTargets(project: Project, host: HostName): Target[] {
  const { files } = readLedger(project);
  const wasWired = ({ path }: WiredFile): boolean => {
    const file = join(project.root, path);
    return (existsSync(file) && ledgerKey(project, file) in files) || namesLauncher(readText(file) ?? "");
  };
  return PROFILES[host].files
    .filter((file) => file.audience === "team" && wasWired(file))
    .map((file) => targetAt(project.root, file.path, settingsEdit(project.root, file, portableCaller("team"))));
}

/** Events that the first release did not wire. Hooks that lack only these still work. */
const LATER_EVENTS = ["PostCompact"];

/** Whether a file has what an earlier version wrote: our instruction block, or all the hooks, with the same launcher. */
function isOlderWiring({ before = "", after = "" }: Change): boolean {
  if (before.includes(INSTRUCTION_MARKERS.begin)) return true;
  const eventsIn = (text: string): string[] =>
    Object.entries(asObject(asObject(parseJsonc(text)).hooks)).flatMap(([event, entries]) =>
      namesLauncher(JSON.stringify(entries)) && !LATER_EVENTS.includes(event) ? event : [],
    );
  const isPersonal = (text: string): boolean => text.includes(JSON.stringify(toSlashes(launcherFile())).slice(1, -1));
  const wired = eventsIn(before);
  return (
    namesLauncher(before) &&
    isPersonal(before) === isPersonal(after) &&
    eventsIn(after).every((event) => wired.includes(event))
  );
}

/** Compares the host's files with what `init` would write now. */
function checkWiring(project: Project, host: HostName): Check[] {
  const planFor = (targets: Target[]): Plan => plan(project, readLedger(project), targets, adding);

  /** `--fix` upgrades any wiring. What someone removed from a committed file is left to `init`, which `instead` names. */
  function compare(targets: Target[], status: Check["status"], what: string, instead?: string): Check[] {
    const { changes, problems } = planFor(targets);
    const remedy = `Mend the file. ${runInit(host)}`;
    const broken = problems.map(({ message }): Check => ({ subject: host, status: "error", message, remedy }));
    const behind = changes.filter(isReal);
    if (behind.length === 0) return broken;
    const files = behind.map(({ file }) => relativeTo(project.root, file) ?? file).join(", ");
    // Planned anew, since another repair may have changed a file that they share.
    const fix = (): void => carryOut(project, readLedger(project), planFor(targets).changes);
    if (behind.every(isOlderWiring)) {
      const message = `${what} out of date in ${files}.`;
      return [...broken, { subject: host, status: "warning", message, remedy: FIX, fix }];
    }
    const message = `${what} missing or out of date in ${files}.`;
    return [...broken, { subject: host, status, message, ...(instead ? { remedy: instead } : { remedy: FIX, fix }) }];
  }

  // Only a linked worktree suffers for want of the folder.
  const files = neededFiles(project, [host], false).filter(
    ({ path, keepsFolder }) => !keepsFolder || (project.worktree && !existsSync(join(project.root, dirname(path)))),
  );
  const settings = (isWanted: (file: WiredFile) => unknown): Target[] =>
    settingsTargets(project, files.filter(isWanted), false);
  const checks = [
    ...compare(
      settings(({ serverOnly }) => !serverOnly),
      "error",
      "Hooks are",
    ),
    ...compare(
      settings(({ serverOnly }) => serverOnly),
      "warning",
      "The MCP server is",
    ),
    ...compare(teamTargets(project, host), "warning", "The team's hooks are", runInit(host, " --team")),
    ...compare(instructionTargets(project, [host]), "warning", "Carryover's instructions are", runInit(host)),
  ];
  return checks.length > 0 ? checks : [{ subject: host, status: "ok", message: "Wired." }];
}

function checkTrust(project: Project, host: HostName): Check[] {
  const approvals = PROFILES[host].approvals(project);
  if (approvals.length > 0 && approvals.every(({ granted }) => granted))
    return [{ subject: host, status: "ok", message: "Trusted." }];
  const owed = approvals.filter(({ granted }) => granted === false);
  return owed.map(({ lack, what }) => ({ subject: host, status: "warning", message: lack, remedy: what }));
}

function checkFiring(store: Store, host: HostName): Check[] {
  const where = `session ->> 'host' = ? and session ->> 'origin' = 'live' and ${NOT_A_ROUTE}`;
  const [last] = selectSessions(store, where, [host], 1);
  if (last) return [{ subject: host, status: "ok", message: `Hooks last fired on ${dayOf(last.progress.lastAt)}.` }];
  if (host === "generic") return [];
  const owed = PROFILES[host].approvals(store.project).some(({ granted }) => !granted);
  const remedy = `${owed ? "Give its approvals, start" : "Start"} a session here, send a prompt, then run this again.`;
  return [{ subject: host, status: "warning", message: "Hooks have never fired here.", remedy }];
}

/**
 * Without a store, whether hooks have fired cannot be told. Wiring goes through `repair` before trust is looked at,
 * since a repair can cost a hook its approval.
 */
export function checkHosts(project: Project, store: Store | undefined, repair: (check: Check) => Check): Check[] {
  const expected = new Set([...readLedger(project).hosts, ...wiredHosts(project)]);
  const plugins = pluginHosts(project);
  if (expected.size + plugins.length === 0) {
    const message = isInitialised(project) ? "No host is wired in this clone." : "This project is not set up.";
    return [{ subject: "hosts", status: "error", message, remedy: "Run `carryover init`." }];
  }
  const found = detectHosts(project);
  const checks = HOST_NAMES.flatMap((host): Check[] => {
    const firing = (): Check[] => (store ? checkFiring(store, host) : []);
    if (expected.has(host))
      return [...checkWiring(project, host).map(repair), ...checkTrust(project, host), ...firing()];
    if (plugins.includes(host)) return [{ subject: host, status: "ok", message: "The plugin is on." }, ...firing()];
    const remedy = runInit(host);
    return found.includes(host) ? [{ subject: host, status: "warning", message: "Found, but not wired.", remedy }] : [];
  });
  const isOff = (process.env.CARRYOVER_DISABLE || "0") !== "0";
  const off: Check = {
    subject: "hosts",
    status: "warning",
    message: "CARRYOVER_DISABLE turns every hook off.",
    remedy: "Unset it.",
  };
  return [...(expected.size > 0 ? [checkLauncher()] : []), ...checkPath(), ...checks, ...(isOff ? [off] : [])];
}
