import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { headOf, isPassive, operandsOf } from "../evidence/programs.ts";
import type { SimpleCommand } from "../evidence/shell/command.ts";
import { resolvePath } from "../evidence/shell/parse.ts";

/** What a command does that cannot be undone. */
export interface Harm {
  effect: string;
  /** It throws away changes that are not committed. */
  losesUncommitted?: boolean;
}

const DISCARDS: Harm = { effect: "discards uncommitted changes", losesUncommitted: true };

/** Each pattern is tried on a command's arguments, with a space before and after each. */
const HARMS: [head: RegExp, args: RegExp, harm: Harm][] = [
  [/^git reset$/, / --hard /, DISCARDS],
  [/^git (?:checkout|switch)$/, / (?:--|\.|-f|--force|--discard-changes) /, DISCARDS],
  [/^git restore$/, /^(?!.* (?:--staged|-S) )| (?:--worktree|-W) /, DISCARDS],
  [
    /^git clean$/,
    /^(?!.* (?:-[a-z]*n[a-z]*|--dry-run) ).* (?:-[a-z]*f|--force)/i,
    { effect: "deletes untracked files" },
  ],
  [
    /^git push$/,
    / (?:-[a-z]*f[a-z]*|--force|--force-with-lease\S*|--mirror|\+\S+) /,
    { effect: "rewrites the remote's history" },
  ],
  [/^git push$/, / (?:-d|--delete|:\S+) /, { effect: "deletes a remote branch" }],
  [/^git branch$/, / -D | (?:-d|--delete) (?:-f|--force) /, { effect: "deletes a branch that may not be merged" }],
  [/^git stash (?:drop|clear)$/, /^/, { effect: "deletes stashed changes" }],
  [/^git worktree remove$/, / (?:-f|--force) /, { effect: "deletes a worktree with its uncommitted changes" }],
  [/^git filter-(?:branch|repo)$/, /^/, { effect: "rewrites history" }],
  [
    /^(?:psql|mysql|mariadb|sqlite3|duckdb)\b/,
    /\b(?:drop (?:table|database|schema)|truncate)\b|\bdelete from [\w."]+ ?(?:;|$)/i,
    { effect: "deletes data" },
  ],
  [
    /^dropdb\b|\b(?:migrate|db) reset$|\bdb:(?:drop|reset)$|^redis-cli flush(?:all|db)$/i,
    /^/,
    { effect: "deletes data" },
  ],
  [
    /^(?:terraform|tofu|pulumi) destroy|^kubectl delete|^helm uninstall/,
    /^(?!.* --dry-run)/,
    { effect: "deletes infrastructure" },
  ],
  [
    /^(?:docker|podman)/,
    / (?:volume (?:rm|prune)|system prune) | down (?:\S+ )*?(?:-v|--volumes) /,
    { effect: "deletes containers' data" },
  ],
  [/^(?:mkfs|shred|wipefs)\b/, /^/, { effect: "overwrites data" }],
  [/^dd\b/, / of=\/dev\/(?!null )/, { effect: "overwrites a device" }],
  [/^find$/, / -delete | -exec rm /, { effect: "deletes files" }],
];

/** What the next build or install makes again. */
const DISPOSABLE =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|__pycache__|\.(?:venv|next|cache|turbo|\w+_cache))(?:\/|$)|^\/tmp\/[^*]/;

export function harmOf(command: SimpleCommand, root: string): Harm | undefined {
  const { program, args, folder, input = "" } = command;
  if (/^(?:rm|remove-item)$/i.test(program)) {
    const targets = operandsOf(command).filter((path) => !DISPOSABLE.test(resolvePath(folder, path, root)));
    const isRecursive = args.some((word) => /^(?:-[a-z]{0,3}r[a-z]{0,3}|--recursive|-recurse)$/i.test(word));
    return isRecursive && targets.length > 0 ? { effect: "deletes folders with all that is in them" } : undefined;
  }
  if (isPassive(command) && program !== "find") return undefined;
  const [head, words] = [headOf(command), ` ${args.join(" ")} ${input}`];
  // Only the tree tells `git checkout FILE` from `git checkout BRANCH`.
  const isFile = (path: string): boolean =>
    existsSync(resolve(root, folder, path)) && statSync(resolve(root, folder, path)).isFile();
  if (head === "git checkout" && operandsOf(command).some(isFile)) return DISCARDS;
  return HARMS.find(([heads, pattern]) => heads.test(head) && pattern.test(words))?.[2];
}
