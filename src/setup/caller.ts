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

/**
 * One line for both kinds of shell. To a POSIX shell `<#` is inside a string, and `#>` starts a comment. PowerShell
 * pairs the quotes differently, so to it they enclose a comment.
 */
const eitherCall = (posix: string, powershell: string): string =>
  `echo \\"" <#" >/dev/null; ${posix}; exit 0 #> >$null; ${powershell}`;

/** For a file that others read: no path of this machine. `wiring` tells the line from another for the same host. */
export function portableCaller(wiring?: "team" | "plugin"): Caller {
  const label = wiring ? `${WIRING_VARIABLE}=${wiring} ` : "";
  const powershellLabel = wiring ? `$env:${WIRING_VARIABLE} = '${wiring}'; ` : "";
  const line: Caller["line"] = (args, shell = "either") => {
    if (shell === "either") return eitherCall(line(args, "posix"), line(args, "powershell"));
    if (shell === "powershell") {
      const find = `$run = "$env:LOCALAPPDATA\\carryover\\launch.cmd"; if (!(Test-Path $run)) { $run = 'carryover' }`;
      return powershellCall(powershellLabel + find, args);
    }
    const find = `run="\${XDG_DATA_HOME:-$HOME/.local/share}/carryover/launch"; [ -x "$run" ] || run=carryover`;
    return `${find}; ${posixCall(`${label}"$run"`, args)}`;
  };
  return { program: ["carryover"], line };
}

/** For a file that stays on this machine: it needs nothing of the host's environment. */
export function personalCaller(platform: string = process.platform): Caller {
  const launcher = launcherFile();
  const onWindows = platform === "win32";
  const posixPath = posixQuoted(toSlashes(launcher));
  // PowerShell takes curly quotes for straight ones.
  const setPath = `$run = '${launcher.replace(/['\u2018-\u201b]/g, "$&$&")}${onWindows ? ".cmd" : ""}'`;
  return {
    program: onWindows ? ["cmd", "/c", "call", `${launcher}.cmd`] : [launcher],
    line(args, shell = onWindows ? "powershell" : "posix") {
      if (shell === "posix") return posixCall(posixPath, args);
      if (shell === "powershell") return onWindows ? powershellCall(setPath, args) : portableCaller().line(args, shell);
      // Reading the launcher into the host's own shell saves a process, which is a fifth of a tool hook's time.
      const readIn = `trap 'exit 0' EXIT; set -- ${args}; . ${posixPath} 2>/dev/null`;
      return eitherCall(readIn, powershellCall(setPath, args));
    },
  };
}
