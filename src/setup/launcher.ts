import { chmodSync } from "node:fs";
import { join } from "node:path";
import { RESENT_VARIABLE, WIRING_VARIABLE } from "../hosts/echoes.ts";
import { distFile } from "../installation.ts";
import { readText, writeText } from "../project/files.ts";
import { toSlashes } from "../project/paths.ts";
import { posixQuoted } from "../project/shell-words.ts";
import { userDataFolder } from "../project/user-folders.ts";

// Hosts call the launcher, and only the launcher knows where Node and Carryover are. So a hook's line never changes,
// which matters because Codex stops running a hook whose line did.

/** Where to look when the Node that ran `init` no longer starts and the host's PATH has none. */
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

/** Where running MCP servers keep their pipes, each in a folder named HOST_PID-SERVER_PID. */
export function relayFolder(): string {
  return join(userDataFolder(), "relay");
}

/** What a hook reads from its own environment. */
export const RELAYED_VARIABLES: string[] = [WIRING_VARIABLE, RESENT_VARIABLE, "CLAUDE_PROJECT_DIR", "COPILOT_CLI"];

/** The launcher's half of hook/relay.ts. It starts no program but `cat`, and a payload never touches the disk. */
const ASK_SERVER = `# Passes the payload to the MCP server of the host that is calling. Returns only if Node must answer instead.
ask_server() {
  [ -z "$ZSH_VERSION" ] || emulate sh
  # The host is the parent of the shell that runs the hook's line. That is this shell, if the line read this file in.
  if [ "\${0##*/}" != launch ]; then host=$PPID
  elif [ -r /proc/$PPID/stat ]; then read -r _ _ _ host _ </proc/$PPID/stat
  else host=$(($(ps -o ppid= -p $PPID)))
  fi
  trap '' PIPE
  set -C
  for pipe in "$relay/$host"-*/*.in; do
    slot=\${pipe%.in}
    [ -p "$pipe" ] && echo $$ >"$slot.lock" || continue
    # Descriptor 3 keeps the opening from blocking. Once it is closed, a dead server shows as a failed write or read.
    command exec 3<>"$pipe" 4>|"$pipe" 3<>"$slot.out" 5<"$slot.out" 3<&- && [ -p "$pipe" ] || continue
    [ -n "$payload" ] || payload=$(cat)
    printf '%s\\0' '' "pid=$$" "program=$program" "host=$1" "event=$2" \\
      ${RELAYED_VARIABLES.map((name) => `"${name}=$${name}"`).join(" ")} "payload=$payload" end >&4 || continue
    while read -r asker line <&5; do
      [ "$asker" = $$ ] || continue
      case $line in
        done) exit 0 ;;
        declined) return ;;
        *) printf '%s\\n' "$line" ;;
      esac
    done
    # The server died, perhaps after it had journalled the call.
    export ${RESENT_VARIABLE}=$$
  done
}`;

function posixLauncher({ node, program }: Installation): string {
  const folders = FOLDER_VARIABLES.flatMap((name) => {
    const folder = process.env[name];
    return folder ? `export ${name}=${posixQuoted(folder)}\n` : [];
  });
  return `#!/bin/sh
# Written by \`carryover init\`. Agents' hooks start Carryover through this file.
program=${posixQuoted(toSlashes(program))}
node=${posixQuoted(toSlashes(node))}
relay=${posixQuoted(toSlashes(relayFolder()))}
payload=
${folders.join("")}
${ASK_SERVER}

# Returns if $node does not start. A hook that has started always exits 0, so it needs no trial run.
try_node() {
  if [ "$1" != hook ]; then "$node" -e 0 </dev/null 2>/dev/null && exec "$node" "$program" "$@"
  elif [ -n "$payload" ]; then printf %s "$payload" | "$node" "$program" "$@" && exit 0
  else "$node" "$program" "$@" && exit 0
  fi
}

if [ "$1" = hook ]; then
  # Either would slow every call. A background learner gets the certificates back.
  [ -z "$NODE_EXTRA_CA_CERTS" ] || export CARRYOVER_EXTRA_CA_CERTS="$NODE_EXTRA_CA_CERTS"
  unset NODE_EXTRA_CA_CERTS NODE_OPTIONS
fi
if [ ! -f "$program" ]; then
  command -v carryover >/dev/null && carryover "$@"
  exit 0
fi
case "$*" in
  "hook claude-code" | "hook codex" | "hook gemini" | "hook opencode" | "hook copilot "*ToolUse | "hook copilot user"*)
    [ -d "$relay" ] && [ "\${CARRYOVER_DISABLE:-0}" = 0 ] && ask_server "$2" "$3" 2>/dev/null ;;
esac
try_node "$@"
for node in node ${OTHER_NODES.join(" \\\n  ")}; do
  command -v "$node" >/dev/null && try_node "$@"
done
exit 0
`;
}

/** Folders that hold the user's name, the deepest first. */
const WINDOWS_FOLDERS = ["LOCALAPPDATA", "APPDATA", "USERPROFILE"];

/** cmd.exe reads a batch file in the console's code page, but variables hold any letter. So a path starts with one if it can. */
function batchPath(path: string): string {
  const literal = (text: string): string => text.replaceAll("%", "%%");
  for (const name of WINDOWS_FOLDERS) {
    const folder = process.env[name];
    if (folder && !isAscii(folder) && path.startsWith(`${folder}\\`))
      return `%${name}%${literal(path.slice(folder.length))}`;
  }
  return literal(path);
}

const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

/** Has cmd.exe read these lines as UTF-8, and then gives the console its own code page back. */
const readAsUtf8 = (lines: string): string => `for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "page=%%p"
chcp 65001 <nul >nul
${lines}
chcp %page% <nul >nul`;

export function windowsLauncher({ node, program }: Installation): string {
  const paths = `set "program=${batchPath(program)}"\nset "node=${batchPath(node)}"`;
  return `@echo off
rem Written by carryover init. Agents' hooks start Carryover through this file.
setlocal
${isAscii(paths) ? paths : readAsUtf8(paths)}
if not "%1"=="hook" goto run
set "CARRYOVER_EXTRA_CA_CERTS=%NODE_EXTRA_CA_CERTS%"
set "NODE_EXTRA_CA_CERTS="
set "NODE_OPTIONS="
:run
if not exist "%program%" exit /b 0
"%node%" "%program%" %* || node "%program%" %*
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
