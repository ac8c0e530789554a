import { existsSync } from "node:fs";
import { HOST_NAMES, type HostName } from "../hosts/names.ts";
import { firstExisting } from "../hosts/wiring/host-files.ts";
import { PROFILES } from "../hosts/wiring/profiles.ts";
import { isOnPath } from "../project/program.ts";
import type { Project } from "../project/project.ts";

/** The hosts that this user has, or that this repository is used with. */
export function detectHosts({ root }: Project): HostName[] {
  return HOST_NAMES.filter((host) => {
    const { programs, userFolder, markers } = PROFILES[host];
    return programs.some(isOnPath) || (userFolder && existsSync(userFolder())) || firstExisting(root, markers);
  });
}
