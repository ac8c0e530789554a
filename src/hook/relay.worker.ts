// The server's half of the relay. A slot is two named pipes and a lock file, and serves one launcher at a time.
//
// A request is a list of NAME=VALUE fields, each ended by a zero byte, and then the field `end`. Each line of the reply
// starts with the launcher's process id. So whatever a killed launcher left in a pipe does not confuse the next one.
import { execFileSync } from "node:child_process";
import { constants, mkdirSync, openSync, renameSync, rmSync, statSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { dirname, join } from "node:path";
import { workerData } from "node:worker_threads";
import type { HookCall } from "../hosts/adapter.ts";
import { distFile } from "../installation.ts";
import { mayBrief } from "../lifecycle/respond.ts";
import { keepDatabaseOpen } from "../memory/database.ts";
import { listFolder, readText } from "../project/files.ts";
import { isRunning } from "../project/lock.ts";
import type { Project } from "../project/project.ts";
import { RELAYED_VARIABLES } from "../setup/launcher.ts";
import { answer } from "./main.ts";

/** Hosts run tools side by side. A launcher that finds every slot taken starts Node. */
const SLOTS = 8;
const FREE_SLOTS_AFTER_MS = 50;
const PROGRAM = distFile("carryover.cjs");

type Request = Record<string, string>;

const folder: string = workerData;

const installedAt = (): number | undefined => statSync(PROGRAM, { throwIfNoEntry: false })?.ctimeMs;
const ownInstallation = installedAt();

/** The other moments run git or start a learner. They need the hook's own environment, and would hold up the rest. */
function isQuick(project: Project, call: HookCall): boolean {
  return !["turn-end", "end"].includes(call.moment.kind) && !mayBrief(project, call);
}

function replyTo(request: Request): string[] {
  // After an upgrade this process still runs the old code, which would rebuild the index in its own form.
  if (request.program !== PROGRAM || installedAt() !== ownInstallation) return ["declined"];
  for (const name of RELAYED_VARIABLES) process.env[name] = request[name] ?? "";
  const { host = "", event, payload = "" } = request;
  const relay = { launcher: Number(request.pid), accepts: isQuick };
  const { lines, kind } = answer(host, event || undefined, Buffer.from(payload), relay);
  return kind === "declined" ? ["declined"] : [...lines, "done"];
}

let isFreeingDue = false;

function freeSlotsSoon(): void {
  if (!isFreeingDue) setTimeout(freeSlots, FREE_SLOTS_AFTER_MS);
  isFreeingDue = true;
}

/** A shell cannot delete a file without starting a program, so the locks of launchers that have ended are removed here. */
function freeSlots(): void {
  const locks = listFolder(folder).flatMap((name) => (name.endsWith(".lock") ? join(folder, name) : []));
  const ended = locks.filter((lock) => !isRunning(Number(readText(lock))));
  for (const lock of ended) unlinkSync(lock);
  isFreeingDue = false;
  if (ended.length < locks.length) freeSlotsSoon();
}

function serve(slot: string): void {
  // Opened for both reading and writing, a pipe stays open between launchers.
  const open = (end: string): number => openSync(`${slot}.${end}`, constants.O_RDWR | constants.O_NONBLOCK);
  const replies = new Socket({ fd: open("out"), readable: false });
  const requests = new Socket({ fd: open("in"), writable: false }).setEncoding("utf8");
  let request: Request = {};
  let unfinished = "";
  requests.on("data", (text: string) => {
    const fields = text.split("\0");
    fields[0] = unfinished + fields[0];
    unfinished = fields.pop() ?? "";
    for (const field of fields) {
      const [name = ""] = field.split("=", 1);
      request[name] = field.slice(name.length + 1);
      if (name !== "end") continue;
      const lines = replyTo(request).map((line) => `${request.pid} ${line}\n`);
      replies.write(lines.join(""));
      request = {};
      freeSlotsSoon();
    }
  });
}

function removeDeadServers(): void {
  for (const name of listFolder(dirname(folder))) {
    const pid = Number(name.split("-")[1]);
    if (pid === process.pid || !isRunning(pid)) rmSync(join(dirname(folder), name), { recursive: true, force: true });
  }
}

keepDatabaseOpen();
removeDeadServers();
// Launchers see the folder only once every pipe is open.
const draft = join(dirname(folder), `draft-${process.pid}`);
mkdirSync(draft, { recursive: true, mode: 0o700 });
const slots = Array.from({ length: SLOTS }, (_, number) => join(draft, String(number)));
const pipes = slots.flatMap((slot) => [`${slot}.out`, `${slot}.in`]);
execFileSync("mkfifo", ["-m", "600", ...pipes], { stdio: "ignore", windowsHide: true });
for (const slot of slots) serve(slot);
renameSync(draft, folder);
