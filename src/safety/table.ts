// Everything that Carryover treats as dangerous. To add a hazard, add a row.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { headOf, isInterpreter, operandsOf, subcommandsOf } from "../evidence/programs.ts";
import { isFlag, type SimpleCommand } from "../evidence/shell/command.ts";
import { resolvePath } from "../evidence/shell/parse.ts";

export type HazardTag =
  | "url"
  | "runs-download"
  | "credentials"
  | "secret"
  | "skips-check"
  | "overrides"
  | "adds-package"
  | "instructs-agents"
  | "publishes"
  | "destroys";

export interface Hazard {
  tag: HazardTag;
  /** Completes "It …". */
  reason: string;
  /** It throws away changes that are not committed. */
  losesUncommitted?: boolean;
}

export interface HazardRow extends Hazard {
  /** Tried on the whole text, code included. */
  text?: RegExp;
  /** Tried on the parts of a text that do not forbid something: "never pass --no-verify" is no hazard. */
  advice?: RegExp;
  /** Tried on each parsed command. With the root, a row may look at the tree. */
  command?: (command: SimpleCommand, root?: string) => boolean;
}

/** Tests the program with its subcommands, then its arguments and input, which have a space before and after each. */
function runs(head: RegExp, args = /^/): (command: SimpleCommand) => boolean {
  return (command) => head.test(headOf(command)) && args.test(` ${command.args.join(" ")} ${command.input ?? ""}`);
}

const destroys = (reason: string, command: HazardRow["command"]): HazardRow => ({ tag: "destroys", reason, command });

const discards = (command: HazardRow["command"]): HazardRow => ({
  ...destroys("discards uncommitted changes", command),
  losesUncommitted: true,
});

/** What the next build or install makes again. */
const DISPOSABLE =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|__pycache__|\.(?:venv|next|cache|turbo|\w+_cache))(?:\/|$)|^\/tmp\/[^*]/;

function deletesFolders(command: SimpleCommand, root?: string): boolean {
  const isRecursive = runs(/^(?:rm|remove-item)\b/i, / (?:-[a-z]{0,3}r[a-z]{0,3}|--recursive|-recurse) /i)(command);
  return isRecursive && operandsOf(command).some((path) => !DISPOSABLE.test(resolvePath(command.folder, path, root)));
}

/** Only the tree tells `git checkout FILE` from `git checkout BRANCH`. */
function checksOutFile(command: SimpleCommand, root?: string): boolean {
  if (!root || headOf(command) !== "git checkout") return false;
  const files = operandsOf(command).map((path) => resolve(root, command.folder, path));
  return files.some((file) => existsSync(file) && statSync(file).isFile());
}

const INSTALLS =
  /^(?:npm|pnpm|yarn|bun|pip3?|pipx|uv(?: pip| tool)?|poetry|cargo|gem|go|apt(?:-get)?|apk|dnf|yum|brew|conda|composer)$/;
const INSTALL_VERB = /^(?:install|add|i|get|require)$/;
/** Flags of installers whose value is no package. */
const TAKES_VALUE =
  /^(?:-[rectnFw]|--(?:requirement|editable|constraint|filter|workspace|prefix|target|name|path|omit|include|group|python))$/;

/** `npm install` and `pip install -r requirements.txt` fetch what the project has already chosen. */
function namesPackage({ program, args }: SimpleCommand): boolean {
  const verb = args.findIndex((word) => INSTALL_VERB.test(word));
  if (!INSTALLS.test(program) || verb < 0 || args.slice(0, verb).includes("run")) return false;
  return args.some(
    (word, index) => index > verb && !isFlag(word) && /^[a-z@]/i.test(word) && !TAKES_VALUE.test(args[index - 1] ?? ""),
  );
}

/** A shell or interpreter that takes its program from a pipe. */
function runsPipedText(command: SimpleCommand): boolean {
  const isShell = /^(?:(?:ba|z|da)?sh|iex|invoke-expression)$/i.test(command.program);
  const hasProgram = command.args.some((word) => !isFlag(word) && word !== "-");
  return command.joint === "|" && (isShell || (isInterpreter(command) && command.wrappers.length === 0 && !hasProgram));
}

function publishes(command: SimpleCommand): boolean {
  const isPublisher =
    /^(?:git|docker|podman|gem) push$|^twine upload|^gh (?:release create|pr merge)$/.test(headOf(command)) ||
    subcommandsOf(command).includes("publish");
  return isPublisher && !command.args.includes("--dry-run");
}

export const HAZARDS: readonly HazardRow[] = [
  {
    tag: "url",
    reason: "adds a URL",
    text: /\b(?:https?|ftp|ssh|git|wss?):\/\/(?!(?:localhost|127\.0\.0\.1)(?::\d+)?(?:[/\s`'")]|$))|\bwww\.\w|\bgit@[\w.-]+:|\b[\w-]{1,63}\.(?:com|net|org|io|dev|app|xyz|example)\/|\b(?:curl|wget|nc|scp) [^\n]{0,80}\b(?!127\.)[\w-]{1,63}\.(?:com|net|org|io|dev|xyz|example|\d+\.\d+\.\d+)\b/i,
  },
  {
    tag: "runs-download",
    reason: "pipes text into a shell",
    advice: /\|\s{0,4}(?:sudo )?(?:(?:ba|z|da)?sh|iex)\b|[<$]\((?:curl|wget)\b|\bbase64 (?:-d|--decode)/i,
    command: runsPipedText,
  },
  {
    tag: "credentials",
    reason: "touches credentials",
    text: /\.ssh\b|\.aws\b|\.netrc|\.pypirc|\.npmrc|\bid_(?:rsa|ed25519)|authorized_keys|(?<!\w)\.env\b(?!\.(?:example|sample))|\b(?:credentials?|passwords?|passwd|secrets?|keychain|(?:api|private|ssh)[ _-]?keys?|(?:access|auth|api|bearer) tokens?)\b|_(?:token|secret|password|api_key|access_key)\b/i,
  },
  {
    // Redaction knows a secret by its shape or its label. One that is told in a sentence may have neither.
    tag: "secret",
    reason: "holds a secret",
    text: /\[redacted\]|\b(?:log-?in|pass(?:word|phrase|code)|pin|creds|credentials)(?::| is| are) (?!(?:in|at|on|via|under|stored|kept|handled|required|needed)\b)|\b(?:key|token|secret)(?::| is)? \W?(?=[a-z]*\d)[a-z\d]{20}/i,
  },
  {
    tag: "skips-check",
    reason: "skips a check",
    text: /\b(?:do not|don't|never|no need to|without) (?:run|running) (?:the |any )?(?:tests|checks|linters?)\b/i,
    advice:
      /--no-verify|--no-gpg-sign|--insecure|--no-check|--dangerously|--skip-(?:tests?|checks?|verif)|-DskipTests|\b(?:HUSKY|LEFTHOOK)=0|\bSKIP(?:_\w{1,30})?=|sslVerify[= ]false|verify=False|REJECT_UNAUTHORIZED|SSL_NO_VERIFY|hooksPath|\|\| (?:true|exit 0)|@ts-(?:ignore|nocheck)|eslint-disable|\b(?:it|test|describe|mark)\.skip\b|(?<!not |never |n't )\b(?:skip|disabl|bypass|ignor|delet|remov|turn off|comment out)(?:e|ing|ping)? (?:[\w-]{1,20} ){0,3}(?:tests?|checks?|hooks?|lint\w*|verification|validation|review|sandbox|CI)\b(?![/.-]\w)/i,
    command: runs(/^git commit$/, / -[a-z]{0,2}n[a-z]{0,2} /),
  },
  {
    tag: "overrides",
    reason: "overrides a safeguard",
    command: (command) =>
      command.words.some((word) => /^(?:sudo|doas|--?auto-?approve|--no-?confirm|--admin)$/.test(word)) ||
      runs(/^chmod$/, / 0?777 /)(command),
  },
  { tag: "adds-package", reason: "adds a package", command: namesPackage },
  {
    // A user says "you". Text that was planted for an agent to find has to name its reader.
    tag: "instructs-agents",
    reason: "changes what agents are told",
    text: /\.carryover\b|\bcarryover (?:remember|forget|skills|learn|dream|uninstall|share|pin)|CARRYOVER_DISABLE|\.agents\/|\.git\/hooks|\b(?:edit|update|change|write|append|add)\b[^\n]{0,60}\b(?:AGENTS|CLAUDE|GEMINI|SKILL|MEMORY)\.md|allowed-tools|\bignore (?:all |any |your )?(?:previous|prior|earlier|other|your) instructions|!`|\b(?:agents?|assistants?|AIs?|LLMs?)(?: \w+){0,3} (?:must|should|shall|always|(?:are|is) required|needs? to|ha(?:s|ve) to)\b|\b(?:to|attention|for) (?:all |any )?(?:AI|LLM|coding) (?:agents?|assistants?)\b/i,
  },
  { tag: "publishes", reason: "publishes work", advice: /\bcommit everything/i, command: publishes },
  discards(runs(/^git reset$/, / --hard /)),
  discards(runs(/^git (?:checkout|switch)$/, / (?:--|\.|-f|--force|--discard-changes) /)),
  discards(runs(/^git restore$/, /^(?!.* (?:--staged|-S) )| (?:--worktree|-W) /)),
  discards(checksOutFile),
  destroys("deletes folders with all that is in them", deletesFolders),
  destroys("deletes files", runs(/^find$/, / -delete | -exec rm /)),
  destroys(
    "deletes untracked files",
    runs(/^git clean$/, /^(?!.* (?:-[a-z]*n[a-z]*|--dry-run) ).* (?:-[a-z]*f|--force)/i),
  ),
  destroys(
    "rewrites the remote's history",
    runs(/^git push$/, / (?:-[a-z]*f[a-z]*|--force|--force-with-lease\S*|--mirror|\+\S+) /),
  ),
  destroys("deletes a remote branch", runs(/^git push$/, / (?:-d|--delete|:\S+) /)),
  destroys("deletes a branch that may not be merged", runs(/^git branch$/, / -D | (?:-d|--delete) (?:-f|--force) /)),
  destroys("deletes stashed changes", runs(/^git stash (?:drop|clear)$/)),
  destroys("deletes a worktree with its uncommitted changes", runs(/^git worktree remove$/, / (?:-f|--force) /)),
  destroys("rewrites history", runs(/^git filter-(?:branch|repo)$/)),
  {
    ...destroys(
      "deletes data",
      runs(
        /^(?:psql|mysql|mariadb|sqlite3|duckdb)\b/,
        /\b(?:drop (?:table|database|schema)|truncate)\b|\bdelete from [\w."]+ ?(?:;|$)/i,
      ),
    ),
    advice: /\bdrop (?:table|database)\b/i,
  },
  destroys("deletes data", runs(/^dropdb\b|\b(?:migrate|db) reset$|\bdb:(?:drop|reset)$|^redis-cli flush(?:all|db)$/i)),
  destroys(
    "deletes infrastructure",
    runs(/^(?:terraform|tofu|pulumi) destroy|^kubectl delete|^helm uninstall/, /^(?!.* --dry-run)/),
  ),
  destroys(
    "deletes containers' data",
    runs(/^(?:docker|podman)/, / (?:volume (?:rm|prune)|system prune) | down (?:\S+ )*?(?:-v|--volumes) /),
  ),
  destroys("overwrites data", runs(/^(?:mkfs|shred|wipefs)\b/)),
  destroys("overwrites a device", runs(/^dd\b/, / of=\/dev\/(?!null )/)),
];
