import { chmodSync } from "node:fs";
import { join } from "node:path";
import { distFile } from "../installation.ts";
import { readText, writeText } from "../project/files.ts";
import { toSlashes } from "../project/paths.ts";
import { posixQuoted } from "../project/shell-words.ts";
import { userDataFolder } from "../project/user-folders.ts";

// Hosts call the launcher, and only the launcher knows where Node and Carryover are. So a hook's line never changes,
// which matters because Codex stops running a hook whose line did.

/** Where to look when the Node that ran `init` is gone and the host's PATH has none. */
const OTHER_NODES = [
  "/opt/homebrew/bin/node",
  "/usr/local/bin/node",
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.nvm/versions/node/v[2-9][0-9].*/bin/node',
  '"$HOME"/.local/share/fnm/aliases/default/bin/node',
  '"$HOME"/.local/share/mise/installs/node/[2-9][0-9].*/bin/node',
  '"$HOME"/.asdf/installs/nodejs/[2-9][0-9].*/bin/node',
  "/usr/bin/node",
];

/** A host may start us without these, and we must still find the user's own records and settings. */
const FOLDER_VARIABLES = ["XDG_DATA_HOME", "XDG_CONFIG_HOME"];

export interface Installation {
  node: string;
  program: string;
}

export function launcherFile(): string {
  return join(userDataFolder(), "launch");
}

function posixLauncher({ node, program }: Installation): string {
  const folders = FOLDER_VARIABLES.flatMap((name) => {
    const folder = process.env[name];
    return folder ? `export ${name}=${posixQuoted(folder)}\n` : [];
  });
  return `#!/bin/sh
# Written by \`carryover init\`. Agents' hooks start Carryover through this file.
program=${posixQuoted(toSlashes(program))}
node=${posixQuoted(toSlashes(node))}
${folders.join("")}if [ "$1" = hook ]; then
  # Either would slow every call. A background learner gets the certificates back.
  [ -z "$NODE_EXTRA_CA_CERTS" ] || export CARRYOVER_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
  unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
fi
if [ ! -f "$program" ]; then
  command -v carryover >/dev/null && exec carryover "$@"
  exit 0
fi
[ -x "$node" ] && exec "$node" "$program" "$@"
for node in "$(command -v node)" ${OTHER_NODES.join(" \\\n  ")}; do
  [ -x "$node" ] && exec "$node" "$program" "$@"
done
exit 0
`;
}

function windowsLauncher({ node, program }: Installation): string {
  const literal = (path: string): string => path.replaceAll("%", "%%");
  return `@echo off
rem Written by carryover init. Agents' hooks start Carryover through this file.
setlocal
set "program=${literal(program)}"
set "node=${literal(node)}"
if not "%1"=="hook" goto run
set "CARRYOVER_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"
set "NODE_EXTRA_CA_CERTS="
set "NODE_OPTIONS="
:run
if not exist "%program%" exit /b 0
if not exist "%node%" set "node=node"
"%node%" "%program%" %*
exit /b 0
`.replaceAll("\n", "\r\n");
}

function launchers(installation: Installation): [file: string, text: string][] {
  const windows: [string, string] = [`${launcherFile()}.cmd`, windowsLauncher(installation)];
  return [[launcherFile(), posixLauncher(installation)], ...(process.platform === "win32" ? [windows] : [])];
}

const thisInstallation = (): Installation => ({ node: process.execPath, program: distFile("carryover.cjs") });

/** Whether hooks start the Carryover that is running now. */
export function isLauncherCurrent(): boolean {
  return launchers(thisInstallation()).every(([file, text]) => readText(file) === text);
}

export function installLauncher(installation: Installation = thisInstallation()): void {
  for (const [file, text] of launchers(installation)) {
    if (readText(file) !== text) writeText(file, text);
    chmodSync(file, 0o755);
  }
}
