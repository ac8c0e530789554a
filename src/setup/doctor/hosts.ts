import { existsSync } from "node:fs";
import { HOST_NAMES, type HostName } from "../../hosts/names.ts";
import { PROFILES, wiredHosts } from "../../hosts/wiring/profiles.ts";
import type { Store } from "../../memory/store.ts";
import { isInitialised } from "../../project/config.ts";
import { dayOf } from "../../project/dates.ts";
import { relativeTo } from "../../project/paths.ts";
import type { Project } from "../../project/project.ts";
import { selectSessions } from "../../work/sessions.ts";
import { adding, carryOut, isReal, plan } from "../changes.ts";
import { detectHosts, isOnPath } from "../detect.ts";
import { installLauncher, isLauncherCurrent, launcherFile } from "../launcher.ts";
import { readLedger } from "../ledger.ts";
import { instructionTargets, settingsTargets } from "../targets.ts";
import { type Check, FIX } from "./finding.ts";

function checkLauncher(): Check {
  const subject = "launcher";
  if (isLauncherCurrent()) return { subject, status: "ok", message: "Hooks start this installation." };
  const fault: Pick<Check, "status" | "message"> = existsSync(launcherFile())
    ? { status: "warning", message: `${launcherFile()} starts another installation of Carryover or Node.` }
    : { status: "error", message: `${launcherFile()} is missing, so personal hooks do nothing.` };
  return { subject, ...fault, remedy: FIX, fix: () => installLauncher() };
}

function checkPath(): Check[] {
  if (isOnPath("carryover")) return [];
  const message =
    "`carryover` is not on the PATH. Hooks do not need it, but an agent's own calls and a team's MCP entry do.";
  return [
    {
      subject: "launcher",
      status: "warning",
      message,
      remedy: "Install it with `npm install -g`, as the README says.",
    },
  ];
}

/** Compares the host's files with what `init` would write now. */
function checkWiring(project: Project, host: HostName): Check[] {
  const init = `Run \`carryover init --host ${host}\`.`;
  const planned = () => plan(project, readLedger(project), settingsTargets(project, [host], false), adding);
  const { changes, problems } = planned();
  const instructions = plan(project, readLedger(project), instructionTargets(project, [host]), adding);
  const names = (files: { file: string }[]): string =>
    files.map(({ file }) => relativeTo(project.root, file) ?? file).join(", ");
  const checks = [...problems, ...instructions.problems].map(
    ({ message }): Check => ({ subject: host, status: "error", message, remedy: `Mend the file. ${init}` }),
  );
  const behind = changes.filter(isReal);
  if (behind.length > 0) {
    const message = `Wiring is missing or out of date in ${names(behind)}.`;
    // Another host's repair may have changed a file that they share.
    const fix = (): void => carryOut(project, readLedger(project), planned().changes);
    checks.push({ subject: host, status: "error", message, remedy: FIX, fix });
  }
  const stale = instructions.changes.filter(isReal);
  if (stale.length > 0) {
    checks.push({
      subject: host,
      status: "warning",
      message: `Our block is missing or out of date in ${names(stale)}.`,
      remedy: init,
    });
  }
  return checks.length > 0 ? checks : [{ subject: host, status: "ok", message: "Wired." }];
}

function checkTrust(project: Project, host: HostName): Check[] {
  const approvals = PROFILES[host].approvals(project);
  if (approvals.length > 0 && approvals.every(({ granted }) => granted))
    return [{ subject: host, status: "ok", message: "Trusted." }];
  const owed = approvals.filter(({ granted }) => granted === false);
  return owed.map(({ what }) => ({
    subject: host,
    status: "warning",
    message: "Its settings show an approval as still owed.",
    remedy: what,
  }));
}

function checkFiring(store: Store, host: HostName): Check[] {
  const [last] = selectSessions(store, "session ->> 'host' = ? and session ->> 'origin' = 'live'", [host], 1);
  if (last) return [{ subject: host, status: "ok", message: `Hooks last fired on ${dayOf(last.progress.lastAt)}.` }];
  if (host === "generic") return [];
  const owed = PROFILES[host].approvals(store.project).some(({ granted }) => !granted);
  const remedy = `${owed ? "Grant it its approvals, start" : "Start"} a session here, send a prompt, then run this again.`;
  return [{ subject: host, status: "warning", message: "Hooks have never fired here.", remedy }];
}

/** Without a store, whether hooks have fired cannot be told. */
export function checkHosts(project: Project, store: Store | undefined): Check[] {
  const expected = new Set([...readLedger(project).hosts, ...wiredHosts(project)]);
  if (expected.size === 0) {
    const message = isInitialised(project) ? "No host is wired in this clone." : "This project is not set up.";
    return [{ subject: "hosts", status: "error", message, remedy: "Run `carryover init`." }];
  }
  const found = detectHosts(project);
  const checks = HOST_NAMES.flatMap((host): Check[] => {
    if (expected.has(host))
      return [...checkWiring(project, host), ...checkTrust(project, host), ...(store ? checkFiring(store, host) : [])];
    const remedy = `Run \`carryover init --host ${host}\`.`;
    return found.includes(host) ? [{ subject: host, status: "warning", message: "Found, but not wired.", remedy }] : [];
  });
  const isOff = (process.env.CARRYOVER_DISABLE || "0") !== "0";
  const off: Check = {
    subject: "hosts",
    status: "warning",
    message: "CARRYOVER_DISABLE turns every hook off.",
    remedy: "Unset it.",
  };
  return [checkLauncher(), ...checkPath(), ...checks, ...(isOff ? [off] : [])];
}
