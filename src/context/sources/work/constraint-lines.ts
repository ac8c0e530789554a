import { editsInPlace, headOf, operandsOf } from "../../../evidence/programs.ts";
import type { SimpleCommand } from "../../../evidence/shell/command.ts";
import { resolvePath } from "../../../evidence/shell/parse.ts";
import { covers } from "../../../memory/anchors.ts";
import type { Store } from "../../../memory/store.ts";
import { fingerprint } from "../../../project/text.ts";
import { constraintsInForce } from "../../../work/in-force.ts";
import { type Constraint, protects } from "../../../work/words/constraints.ts";
import type { Candidate, Listener } from "../../candidate.ts";

export function constraintLine({ text }: Constraint): Candidate {
  return { kind: "task-constraint", body: text, basis: "user", id: `constraint:${fingerprint(text)}` };
}

export function constraintsOnPaths(store: Store, paths: readonly string[], listener?: Listener): Candidate[] {
  const concerns = (constraint: Constraint): boolean => paths.some((path) => protects(constraint, path));
  return constraintsInForce(store, listener?.key, concerns).map(constraintLine);
}

/** The paths that a command is plainly about to change. */
export function pathsChangedBy(command: SimpleCommand, root: string): string[] {
  const operands = operandsOf(command);
  const changesAll =
    editsInPlace(command) || /^(?:rm|mv|tee|touch|truncate|git (?:rm|mv|restore))\b/.test(headOf(command));
  const targets = changesAll ? operands : command.program === "cp" ? operands.slice(-1) : [];
  return [...command.writes, ...targets]
    .filter((path) => !path.startsWith("/dev/"))
    .map((path) => resolvePath(command.folder, path, root));
}

export function constraintsOnCommands(
  store: Store,
  commands: readonly SimpleCommand[],
  listener?: Listener,
): Candidate[] {
  const paths = commands.flatMap((command) => pathsChangedBy(command, store.project.root));
  const heads: string[] = commands.map(headOf).filter((head) => head === "git commit" || head === "git push");
  if (paths.length + heads.length === 0) return [];
  const removed = commands
    .filter((command) => /^(?:git )?rm\b/.test(headOf(command)))
    .flatMap((command) => pathsChangedBy(command, store.project.root));
  const concerns = (constraint: Constraint): boolean =>
    heads.includes(`git ${constraint.git}`) ||
    paths.some((path) => protects(constraint, path)) ||
    removed.some((folder) => constraint.paths.some((path) => covers(folder, path)));
  return constraintsInForce(store, listener?.key, concerns).map(constraintLine);
}
