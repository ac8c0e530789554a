import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const CHECKOUT = join(import.meta.dirname, "../..");
/** The package under test: the checkout, or in the real-host suite an installed copy. */
export const PACKAGE = process.env.CARRYOVER_TEST_PACKAGE ?? CHECKOUT;
export const BIN = join(PACKAGE, "dist/carryover.cjs");

export const SLOW_CLOCK = join(import.meta.dirname, "slow-clock.cjs");
const COMMAND = ["--require", process.env.CARRYOVER_TEST_PRELOAD ?? SLOW_CLOCK, BIN];

/** Public data that is not part of this repository. Tests that need it skip without it. */
export const SHARED = process.env.CARRYOVER_TEST_SHARED ?? join(CHECKOUT, "../shared");

export function hasShared(path: string): boolean {
  const found = existsSync(join(SHARED, path));
  if (!found) console.warn(`Skipping tests that need ../shared/${path}: it is absent.`);
  return found;
}

export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(process.env.CARRYOVER_TEST_FOLDER ?? tmpdir(), "carryover-")));
}

/** A background worker may still be writing there. What it leaves in the temporary folder is no fault to fail on. */
export function discard(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  } catch (error) {
    console.warn(`Left ${folder} behind: ${error}`);
  }
}

/** An environment that holds nothing of the caller's but its PATH. */
export function cleanEnv(home: string): Record<string, string> {
  return {
    PATH: process.env.PATH ?? "",
    ...(process.env.SystemRoot && { SystemRoot: process.env.SystemRoot }),
    HOME: home,
    USERPROFILE: home,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
}

export interface RunOptions {
  cwd?: string;
  input?: string;
  env?: Record<string, string>;
}

export interface Ran {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** A folder and a home of its own, in which the built command really runs. */
export class Scratch {
  readonly root: string;
  readonly home: string;

  constructor(root: string, home: string = scratchFolder()) {
    this.root = root;
    this.home = home;
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts);
  }

  write(files: Record<string, string>): void {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), text);
    }
  }

  read(file: string): string {
    return readFileSync(this.path(file), "utf8");
  }

  git(...args: string[]): string {
    return execFileSync("git", args, { cwd: this.root, env: cleanEnv(this.home), encoding: "utf8", stdio: "pipe" });
  }

  commit(message = "Change"): void {
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  #options({ cwd = ".", env }: RunOptions) {
    return { cwd: this.path(cwd), env: { ...cleanEnv(this.home), ...env } };
  }

  run(args: string[], options: RunOptions = {}): Ran {
    const settings = { ...this.#options(options), input: options.input, maxBuffer: 1 << 28 };
    return spawnSync(process.execPath, [...COMMAND, ...args], { ...settings, encoding: "utf8" });
  }

  /** For when the test itself must keep running, to serve a model or to start other writers. */
  runAsync(args: string[], options: RunOptions = {}): Promise<Ran> {
    const child = spawn(process.execPath, [...COMMAND, ...args], this.#options(options));
    const ran: Ran = { status: null, stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        ran[stream] += text;
      });
    }
    child.stdin.on("error", () => {}).end(options.input);
    return new Promise((resolve) => child.on("close", (status) => resolve({ ...ran, status })));
  }

  /** Runs a command that must succeed, and returns what it printed. */
  cli(...args: string[]): string {
    const { status, stdout, stderr } = this.run(args);
    if (status !== 0) throw new Error(`carryover ${args.join(" ")} exited ${status}: ${stderr}`);
    return stdout;
  }

  json(...args: string[]): any {
    return JSON.parse(this.cli(...args, "--json"));
  }

  hook(host: string, payload: object, ...args: string[]): any {
    const { status, stdout, stderr } = this.run(["hook", host, ...args], { input: JSON.stringify(payload) });
    if (status !== 0 || stderr) throw new Error(`The hook exited ${status}: ${stderr}`);
    return stdout ? JSON.parse(stdout) : undefined;
  }
}

/** A git repository on `main` with these files committed, and with the config file that `init` would leave. */
export function createRepo(files: Record<string, string> = {}, { initialised = true, name = "shop" } = {}): Scratch {
  const repo = new Scratch(join(scratchFolder(), name));
  mkdirSync(repo.root);
  repo.git("init", "-q", "-b", "main");
  repo.write({ ...(initialised && { ".carryover/config.json": '{ "format": 1 }\n' }), ...files });
  repo.commit("Start");
  return repo;
}
