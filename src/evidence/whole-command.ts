import { asksForHelp, purposeOf } from "./checks.ts";
import { headOf, isInterpreter, isPassive, launchOf, NETWORK_CLIENTS, operandsOf, subcommandsOf } from "./programs.ts";
import { flagName, type SimpleCommand } from "./shell/command.ts";
import { resolvePath } from "./shell/parse.ts";
import type { Problem } from "./toolchains/problem.ts";
import type { Trigger } from "./triggers.ts";

// Triggers for errors that blame no word: the command as a whole, or a family of commands that one cause stops alike.

/** The file without which a tool can do nothing in a folder. */
const PROJECT_FILES = new Map([
  ["npm", "package.json"],
  ["pnpm", "package.json"],
  ["yarn", "package.json"],
  ["cargo", "Cargo.toml"],
  ["go", "go.mod"],
  ["mvn", "pom.xml"],
  ["make", "Makefile"],
  ["docker compose", "compose.yaml"],
]);
const NO_PROJECT =
  /(?:read|find a?) ?`?(?:package\.json|Cargo\.toml)|No package\.json|main module|go\.mod file|no POM|no makefile|no configuration file/;

/** A flag such as `--filter web` or `-C web` picks another package. */
const SELECTORS =
  "-C -F -r -w -f --filter --prefix --dir --cwd --workspace --workspaces --recursive --file --if-present --manifest-path".split(
    " ",
  );

const GIT_WRITERS = "add commit checkout switch restore stash merge rebase reset rm mv cherry-pick revert".split(" ");

const GIT_SYNCS = ["push", "pull", "fetch", "ls-remote"];

function isGit(command: SimpleCommand, subcommands: string[]): boolean {
  return command.program === "git" && subcommands.includes(subcommandsOf(command)[0] ?? "");
}

export function selectsPackage(word: string): boolean {
  return SELECTORS.includes(flagName(word));
}

/** The flags that pick another package, each with the word after it. */
export function selectorsOf({ args }: SimpleCommand): string[] {
  return args.flatMap((word, index) => (selectsPackage(word) ? [word, args[index + 1] ?? ""] : []));
}

/** A server that forbids one request knows who is asking, and may allow the next. */
export function isLoggedOut({ kind, message }: Problem): boolean {
  return kind === "auth" && !message.includes("HTTP 403");
}

export function logsIn(command: SimpleCommand): boolean {
  return subcommandsOf(command).some((word) => /^(?:login|refresh|configure|config)$/.test(word));
}

/** Commands that one cause stops alike, and how an error shows that cause. */
interface Family {
  triggerOf(command: SimpleCommand): Omit<Trigger, "role"> | undefined;
  isStoppedBy(problem: Problem): boolean;
}

const FAMILIES: readonly Family[] = [
  {
    // Whatever keeps one of their commands from its server keeps them all.
    triggerOf: (command) => {
      const { program } = command;
      const needsServer = NETWORK_CLIENTS.has(program) && !asksForHelp(command) && !logsIn(command);
      return needsServer ? { word: program, key: `network:${program}` } : undefined;
    },
    isStoppedBy: (problem) => problem.kind === "network" || isLoggedOut(problem),
  },
  {
    triggerOf: (command) => {
      const { program, folder, args } = command;
      const isCompose = headOf(command).startsWith("docker compose ");
      const word = isCompose ? "docker compose" : program;
      const file = PROJECT_FILES.get(word);
      if (!file || !(isCompose || purposeOf(command)) || args.some(selectsPackage)) return undefined;
      return { word, key: `project:${folder}:${word}`, needs: resolvePath(folder, file) };
    },
    isStoppedBy: ({ kind, message }) => kind === "missing-path" && NO_PROJECT.test(message),
  },
  {
    triggerOf: (command) =>
      isGit(command, GIT_WRITERS) && !isPassive(command) ? { word: "git", key: "writes:git" } : undefined,
    isStoppedBy: ({ kind, message }) => kind === "permission" && message.includes(".git/"),
  },
  {
    triggerOf: (command) => (isGit(command, GIT_SYNCS) ? { word: "git", key: "remote:git" } : undefined),
    isStoppedBy: ({ kind }) => kind === "network",
  },
  {
    // These open their cache before they do anything else.
    triggerOf: (command) => {
      const [word = ""] = launchOf(command).split(" ");
      return word === "uv" || (word === "go" && purposeOf(command)) ? { word, key: `cache:${word}` } : undefined;
    },
    isStoppedBy: ({ kind, message }) =>
      /^(?:permission|dependency)$/.test(kind) && /initialize (?:build )?cache|go-build|cache\/uv/.test(message),
  },
];

/** The command, whatever its flags and files. `python` and `python3` count as one until they are seen to differ. */
export function commandTrigger(command: SimpleCommand): Trigger {
  const { program, folder, args } = command;
  const script = isInterpreter(command) ? operandsOf(command).slice(0, 1) : [];
  // A compiler that does not link meets none of the linker's errors.
  const mode = !script[0] && args.includes("-c") && purposeOf(command) === "build" ? ["-c"] : [];
  // `bun test` is Bun's own runner, and `bun run test` the project's script.
  const run = program === "bun" && args[0] === "run" && args[1] === "test" ? ["run"] : [];
  const word = [launchOf(command), ...run, ...subcommandsOf(command), ...script, ...mode].join(" ").slice(0, 200);
  const name = word.startsWith("python3 ") ? word.replace("3", "") : word;
  return {
    role: "command",
    word,
    key: NETWORK_CLIENTS.has(program) ? `command:${name}` : `command:${folder}:${name}`,
  };
}

/** The families that a command is in. Given an error, only those that it stops. */
export function familyTriggers(command: SimpleCommand, problem?: Problem): Trigger[] {
  return FAMILIES.flatMap(({ triggerOf, isStoppedBy }): Trigger[] => {
    const trigger = triggerOf(command);
    return trigger && (!problem || isStoppedBy(problem)) ? [{ role: "command", ...trigger }] : [];
  });
}
