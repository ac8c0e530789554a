import { existsSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execaSync } from "execa";
import { afterAll, describe, expect, test, vi } from "vitest";
import { HOST_NAMES } from "../../src/hosts/names.ts";
import type { Caller, Shell } from "../../src/hosts/wiring/profile.ts";
import { filesOf } from "../../src/hosts/wiring/profiles.ts";
import { isOnPath } from "../../src/project/program.ts";
import { personalCaller, portableCaller } from "../../src/setup/caller.ts";
import { installLauncher, launcherFile } from "../../src/setup/launcher.ts";
import { runLine } from "../support/relay.ts";
import { CHECKOUT, Scratch, scratchFolder } from "../support/scratch.ts";

/** The one on the PATH, or conda-forge's, which is installed into .cache/ on first use. */
function findPowerShell(): string | undefined {
  if (isOnPath("pwsh")) return "pwsh";
  const folder = join(CHECKOUT, ".cache/powershell");
  const program = join(folder, "bin/pwsh");
  if (existsSync(program)) return program;
  if (!isOnPath("micromamba")) return undefined;
  const args = [
    "create",
    "-y",
    "-r",
    join(CHECKOUT, ".cache/mamba"),
    "-p",
    folder,
    "-c",
    "conda-forge",
    "powershell=7",
  ];
  execaSync("micromamba", args, { env: { HOME: process.env.CARRYOVER_TEST_INSTALL_HOME } });
  return program;
}

const PWSH = findPowerShell();
if (!PWSH) console.warn("Skipping the PowerShell tests: they need `pwsh` or `micromamba` on the PATH.");

afterAll(() => vi.unstubAllEnvs());

/** Each form of line that any host's wiring asks a caller for, with the shell that it is meant for. */
function linesOf(caller: Caller): Map<Shell | undefined, string> {
  const lines = new Map<Shell | undefined, string>();
  const line: Caller["line"] = (args, shell) => {
    lines.set(shell, caller.line("hook generic", shell));
    return caller.line(args, shell);
  };
  for (const file of filesOf(HOST_NAMES)) file.addition({ ...caller, line });
  return lines;
}

describe.each([
  ["bash", "bash", "powershell"],
  ["dash", isOnPath("dash") && "dash", "powershell"],
  ["PowerShell", PWSH, "posix"],
] as const)("in %s", (name, shell, other) => {
  test.skipIf(!shell)("every line passes its payload on, and is silent when we crash or are absent", async () => {
    const machine = new Scratch(scratchFolder(), join(scratchFolder(), "José's $home"));
    vi.stubEnv("HOME", machine.home);
    const isPowerShell = name === "PowerShell";
    const lines = new Set(
      [personalCaller(), portableCaller("team")].flatMap((caller, isPortable) =>
        // A personal line with no shell named is for this machine's own.
        [...linesOf(caller)].flatMap(([meant, line]) =>
          meant === other || (isPowerShell && !meant && !isPortable) ? [] : line,
        ),
      ),
    );
    expect(lines.size).toBeGreaterThanOrEqual(4);
    const env = {
      PATH: machine.root + delimiter + process.env.PATH,
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
    };
    const expectAll = async (stdout: string): Promise<void> => {
      for (const line of lines) {
        const ran = await runLine(machine, line, '{"text":"café"}', { shell: shell as string, env });
        expect(ran, line).toEqual({ status: 0, stdout, stderr: "" });
      }
    };

    if (!isOnPath("carryover")) await expectAll("");
    installLauncher({ node: process.execPath, program: machine.path("program.cjs") });
    symlinkSync(launcherFile(), machine.path("carryover"));
    machine.write({ "program.cjs": 'console.log(...process.argv.slice(2), require("fs").readFileSync(0, "utf8"))' });
    await expectAll('hook generic {"text":"café"}\n');
    machine.write({ "program.cjs": "console.error('Crashed'); process.exit(2)" });
    await expectAll("");
  });
});
