import { WIRING_VARIABLE } from "../hosts/echoes.ts";
import type { Caller } from "../hosts/wiring/profile.ts";
import { toSlashes } from "../project/paths.ts";
import { posixQuoted } from "../project/shell-words.ts";
import { launcherFile } from "./launcher.ts";

// These lines are a promise: Codex switches a hook off when its line changes. Each ends well whatever happens,
// because Copilot and Gemini CLI block a tool when its hook fails.

const posixCall = (program: string, args: string): string => `${program} ${args} 2>/dev/null || true`;

const powershellCall = (setUp: string, args: string): string =>
  `try { ${setUp}; & $run ${args} 2>$null } catch {}; exit 0`;

/** For a file that others read: no path of this machine. `wiring` tells the line from another for the same host. */
export function portableCaller(wiring?: "team" | "plugin"): Caller {
  const label = wiring ? `${WIRING_VARIABLE}=${wiring} ` : "";
  const powershellLabel = wiring ? `$env:${WIRING_VARIABLE} = '${wiring}'; ` : "";
  return {
    program: ["carryover"],
    line(args, shell = "posix") {
      if (shell === "powershell") {
        const find = `$run = "$env:LOCALAPPDATA\\carryover\\launch.cmd"; if (!(Test-Path $run)) { $run = 'carryover' }`;
        return powershellCall(powershellLabel + find, args);
      }
      const find = `run="\${XDG_DATA_HOME:-$HOME/.local/share}/carryover/launch"; [ -x "$run" ] || run=carryover`;
      return `${find}; ${posixCall(`${label}"$run"`, args)}`;
    },
  };
}

/** For a file that stays on this machine: it needs nothing of the host's environment. */
export function personalCaller(platform: string = process.platform): Caller {
  const launcher = launcherFile();
  const onWindows = platform === "win32";
  const ownShell = onWindows ? "powershell" : "posix";
  return {
    program: onWindows ? ["cmd", "/c", "call", `${launcher}.cmd`] : [launcher],
    line(args, shell = ownShell) {
      if (shell === "posix") return posixCall(posixQuoted(toSlashes(launcher)), args);
      if (!onWindows) return portableCaller().line(args, shell);
      return powershellCall(`$run = '${launcher.replaceAll("'", "''")}.cmd'`, args);
    },
  };
}
