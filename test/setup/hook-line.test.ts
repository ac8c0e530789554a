import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { posixQuoted } from "../../src/project/shell-words.ts";
import { personalCaller, portableCaller } from "../../src/setup/caller.ts";
import { installLauncher, launcherFile, windowsLauncher } from "../../src/setup/launcher.ts";
import { BIN, CHECKOUT, createRepo, scratchFolder } from "../support/scratch.ts";

afterEach(() => vi.unstubAllEnvs());

const SILENCE = { status: 0, stdout: "", stderr: "" };

describe.skipIf(process.platform === "win32")("through a real shell", () => {
  /** A user whose folders have awkward names, and a program that prints how it was started. */
  function machine() {
    const home = join(scratchFolder(), "Ann's $home");
    mkdirSync(join(home, "bin"), { recursive: true });
    vi.stubEnv("HOME", home);
    const program = join(home, "the program.cjs");
    writeFileSync(program, "console.log(JSON.stringify({ args: process.argv.slice(2), env: process.env }))");
    const run = (line: string, env: object = {}, input = "") => {
      const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", line], {
        env: { HOME: home, PATH: join(home, "bin"), ...env },
        input,
        encoding: "utf8",
      });
      return { status, stdout, stderr };
    };
    return {
      home,
      program,
      run,
      lines: [personalCaller(), portableCaller()].map((caller) => caller.line("hook codex")),
    };
  }

  test("the real hook answers from a path with spaces, with nothing on the PATH", () => {
    const { home, run } = machine();
    const repo = createRepo(
      { ".carryover/memory/ledger.md": "---\nkind: fact\n---\nThe ledger rounds half to even\n" },
      { name: "my shop" },
    );
    cpSync(join(CHECKOUT, "dist"), join(home, "my tools/dist"), {
      recursive: true,
      filter: (path) => /dist$|\.cjs$/.test(path),
    });
    symlinkSync(join(CHECKOUT, "node_modules"), join(home, "my tools/node_modules"));
    installLauncher({ node: process.execPath, program: BIN.replace(CHECKOUT, () => join(home, "my tools")) });
    const event = `\uFEFF${JSON.stringify({ event: "start", session: "one", cwd: repo.root })}\r\n`;
    expect(run(personalCaller().line("hook generic"), {}, event).stdout).toContain("half to even");
  });

  test("it drops the Node options of the user's project, and keeps their certificates for the learner", () => {
    const { program, run, lines } = machine();
    installLauncher({ node: process.execPath, program });
    for (const line of lines) {
      const { args, env } = JSON.parse(
        run(line, { NODE_OPTIONS: "--require=./gone.js", NODE_EXTRA_CA_CERTS: "ca.pem" }).stdout,
      );
      expect(args).toEqual(["hook", "codex"]);
      expect([env.NODE_EXTRA_CA_CERTS, env.CARRYOVER_EXTRA_CA_CERTS]).toEqual([undefined, "ca.pem"]);
    }
  });

  test.each([
    ["is gone", "bin"],
    ["no longer starts", ".nvm/versions/node/v24.1.0/bin"],
  ])("when its Node %s it finds the one in %s", (state, folder) => {
    const { home, program, run, lines } = machine();
    const node = join(home, "old-node");
    if (state !== "is gone") writeFileSync(node, "#!/bin/sh\necho 'libicu not found' >&2\nexit 127\n", { mode: 0o755 });
    installLauncher({ node, program });
    mkdirSync(join(home, folder), { recursive: true });
    symlinkSync(process.execPath, join(home, folder, "node"));
    for (const line of lines) expect(JSON.parse(run(line).stdout).args).toEqual(["hook", "codex"]);
    expect(JSON.parse(run(`${posixQuoted(launcherFile())} mcp`).stdout).args).toEqual(["mcp"]);
  });

  test("it exits 0 in silence when we were never installed, have crashed, or are gone", () => {
    const { program, run, lines } = machine();
    expect(lines.map((line) => run(line))).toEqual([SILENCE, SILENCE]);
    installLauncher({ node: process.execPath, program });
    writeFileSync(program, "throw new Error()");
    expect(lines.map((line) => run(line))).toEqual([SILENCE, SILENCE]);
    rmSync(program);
    expect(lines.map((line) => run(line))).toEqual([SILENCE, SILENCE]);
  });
});

test("the lines never change, because Codex would stop running them", () => {
  vi.stubEnv("XDG_DATA_HOME", "/it's data");
  const launcher = join("/it''s data", "carryover", "launch.cmd");
  expect(personalCaller("linux").line("hook codex")).toBe(
    "'/it'\\''s data/carryover/launch' hook codex 2>/dev/null || true",
  );
  expect(personalCaller("win32").line("hook codex")).toBe(
    `try { $run = '${launcher}'; & $run hook codex 2>$null } catch {}; exit 0`,
  );
  expect(portableCaller().line("hook codex", "posix")).toBe(
    `run="\${XDG_DATA_HOME:-$HOME/.local/share}/carryover/launch"; [ -x "$run" ] || run=carryover; "$run" hook codex 2>/dev/null || true`,
  );
});

test("the Windows launcher holds no letter that a console's code page would misread", () => {
  vi.stubEnv("APPDATA", "C:\\Users\\José\\AppData\\Roaming");
  const program = "C:\\Users\\José\\AppData\\Roaming\\npm\\100%\\carryover.cjs";
  const usual = windowsLauncher({ node: "C:\\node.exe", program });
  expect(usual).toContain('set "program=%APPDATA%\\npm\\100%%\\carryover.cjs"');
  expect(usual).not.toMatch(/é|chcp/);
  expect(windowsLauncher({ node: "D:\\José\\node.exe", program })).toMatch(/^[^é]*chcp 65001.*José.*chcp %page%/s);
});

test("wiring stays out of the hook's bundle", () => {
  expect(readFileSync(join(CHECKOUT, "dist/hook.cjs"), "utf8").includes("Hooks need review")).toBe(false);
});
