import { mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type Ended, runToEnd } from "../../project/program.ts";

/** A working folder and a home of their own. It keeps runs apart from each other; it is no sandbox. */
export interface Place {
  workspace: string;
  home: string;
  env: Record<string, string>;
}

export function placeIn(folder: string, variables: Record<string, string> = {}): Place {
  const [workspace, home] = [join(folder, "app"), join(folder, "home")];
  for (const part of [workspace, home]) mkdirSync(part, { recursive: true });
  const path = [join(home, ".local", "bin"), dirname(process.execPath), process.env.PATH];
  const env = {
    PATH: path.join(delimiter),
    HOME: home,
    USERPROFILE: home,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Developer",
    GIT_AUTHOR_EMAIL: "developer@example.com",
    GIT_COMMITTER_NAME: "Developer",
    GIT_COMMITTER_EMAIL: "developer@example.com",
    ...variables,
  };
  return { workspace, home, env };
}

export interface ShellOptions {
  input?: string;
  variables?: Record<string, string>;
  signal?: AbortSignal;
}

const DEFAULT_TIMEOUT_MS = 300_000;

export function shell(place: Place, command: string, { input, variables, signal }: ShellOptions = {}): Promise<Ended> {
  // Without --norc, a bash whose input is a socket, as Node's pipes are, takes itself for a remote login.
  return runToEnd("bash", ["--norc", "-c", command], {
    cwd: place.workspace,
    env: { ...place.env, ...variables },
    input,
    signal: signal ?? AbortSignal.timeout(DEFAULT_TIMEOUT_MS),
  });
}
