import { homedir } from "node:os";
import { join } from "node:path";

function userFolder(xdgVariable: string, windowsVariable: string, ...fallback: string[]): string {
  const { env, platform } = process;
  const base = env[xdgVariable] || (platform === "win32" && env[windowsVariable]) || join(homedir(), ...fallback);
  return join(base, "carryover");
}

/** Global records, library clones and the hook launcher. */
export function userDataFolder(): string {
  return userFolder("XDG_DATA_HOME", "LOCALAPPDATA", ".local", "share");
}

/** Settings that a repository must not control, such as which model to call. */
export function userConfigFolder(): string {
  return userFolder("XDG_CONFIG_HOME", "APPDATA", ".config");
}
