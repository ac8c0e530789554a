import { type Command, forEachChild, type Pipeline, parse, type Statement, type SyntaxNode, type Word } from "unbash";
import type { ParsedCommand, Position } from "./command.ts";

/** Where a subshell starts and ends, since a `cd` inside one does not outlast it. */
export type Piece = ParsedCommand | "(" | ")";

interface Walk {
  pieces: Piece[];
  /** `set -e` and `set -o pipefail` change what an exit status proves. */
  errexit: boolean;
  pipefail: boolean;
  /** Functions and aliases that the line defines, which may stand in for any program. */
  defined: string[];
  /** Counts the expansions that were opened. */
  opened: number;
}

/** For a command of which the exit status says nothing. */
const UNPROVEN: Position = { joint: ";", piped: false, conditional: true, provenByExit: false, maySetExit: false };

/** Each expansion is parsed afresh when it is opened, so deep nesting would cost quadratic time. */
const MOST_OPENED = 16;

/** To zsh, `app/(shop)/page.tsx` is a pattern. Bash cannot read it, so its parser is given stand-ins for the parentheses. */
const [OPEN, CLOSE] = ["\ue000", "\ue001"];

function disguise(line: string): string {
  return line.includes("/(") ? line.replace(/\/\(([\w.-]{1,80})\)(?=\/)/g, `/${OPEN}$1${CLOSE}`) : line;
}

function reveal(text: string): string {
  return text.includes(OPEN) ? text.replaceAll(OPEN, "(").replaceAll(CLOSE, ")") : text;
}

function isPattern(word: Word): boolean {
  if (word.text.includes(OPEN)) return word.text === word.value;
  return /[*?[]/.test(word.text) && word.parts?.some((part) => part.type === "Glob") === true;
}

function describe(node: Command, position: Position): ParsedCommand {
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const parts = node.name ? [node.name, ...node.args] : [];
  const words = parts.filter((part) => part.type === "Word");
  const outputs = node.redirects.flatMap((redirect) => {
    if (redirect.type !== "Redirect" || !redirect.operator.includes(">") || !redirect.target) return [];
    const stream = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : 1;
    const errors = stream === 2 || redirect.operator.startsWith("&");
    return { errors, copied: redirect.operator === ">&", target: reveal(redirect.target.value) };
  });
  const input = node.redirects.find((redirect) => redirect.type === "HereDoc")?.body.text;
  const toFiles = outputs.filter((output) => !output.copied);
  return {
    position,
    text: reveal([...assignments, ...parts].map((part) => part.text).join(" ")),
    // Setting a variable is a command that does nothing else.
    words:
      node.name || assignments.length === 0
        ? parts.map((part) => reveal(part.type === "Word" ? part.value : part.text))
        : [":"],
    env: assignments.map((part) => reveal(part.text)),
    globs: words.filter(isPattern).map((word) => reveal(word.value)),
    input: input && reveal(input),
    writes: toFiles.map((output) => output.target).filter((target) => !target.startsWith("/dev/")),
    muted: toFiles.length > 0 && outputs.some((output) => output.errors),
  };
}

function walkCommand(walk: Walk, node: Command, position: Position): void {
  const command = describe(node, position);
  if (["$(", "`", "<("].some((opening) => command.text.includes(opening))) walkInside(walk, node);
  const [name = "", ...args] = command.words;
  if (name === "set") {
    const setting = ` ${args.join(" ")} `;
    const isOn = (was: boolean, pattern: RegExp): boolean => {
      const sign = pattern.exec(setting)?.[1];
      return sign ? sign === "-" && (was || !position.conditional) : was;
    };
    walk.errexit = isOn(walk.errexit, / ([-+])(?:[a-z]*e[a-z]*|[a-z]*o errexit) /);
    walk.pipefail = isOn(walk.pipefail, / ([-+])[a-z]*o pipefail /);
  }
  if (name === "alias") walk.defined.push(...args.map((word) => word.split("=", 1).join()));
  if (walk.defined.includes(name)) command.position = UNPROVEN;
  if (command.words.length > 0) walk.pieces.push(command);
}

function walkPipeline(walk: Walk, { commands, prefixes }: Pipeline, position: Position): void {
  const negated = prefixes.some((prefix) => prefix.type === "Negation");
  commands.forEach((command, index) => {
    const isLast = index === commands.length - 1;
    const counts = !negated && (isLast || walk.pipefail);
    walkNode(walk, command, {
      joint: index === 0 ? position.joint : "|",
      piped: !isLast || position.piped,
      conditional: position.conditional,
      provenByExit: position.provenByExit && counts,
      maySetExit: position.maySetExit && counts,
    });
  });
}

function walkList(walk: Walk, statements: readonly Statement[], position: Position): void {
  statements.forEach((statement, index) => {
    const isLast = index === statements.length - 1;
    // `set -e` does not stop the shell when the left side of `&&` fails.
    const counts = !statement.background && (isLast || (walk.errexit && statement.command.type !== "AndOr"));
    walkNode(walk, statement.command, {
      joint: index === 0 ? position.joint : ";",
      piped: position.piped,
      conditional: position.conditional || statement.background === true,
      provenByExit: position.provenByExit && counts,
      maySetExit: position.maySetExit && counts,
    });
  });
}

/** Finds the commands in branches, loops and substitutions, of which the exit status says nothing. */
function walkInside(walk: Walk, node: SyntaxNode): void {
  if (node.type.endsWith("Expansion") && ++walk.opened > MOST_OPENED) return;
  forEachChild(node, (child) => {
    if (child.type !== "Script") return walkNode(walk, child, UNPROVEN);
    walkSubshell(walk, child, UNPROVEN);
  });
}

function walkSubshell(walk: Walk, node: SyntaxNode, position: Position): void {
  const { errexit, pipefail } = walk;
  walk.pieces.push("(");
  walkNode(walk, node, position);
  walk.pieces.push(")");
  Object.assign(walk, { errexit, pipefail });
}

function walkNode(walk: Walk, node: SyntaxNode, position: Position): void {
  switch (node.type) {
    case "Command":
      walkCommand(walk, node, position);
      break;
    case "Pipeline":
      walkPipeline(walk, node, position);
      break;
    case "AndOr":
      node.commands.forEach((command, index) => {
        const joint = node.operators[index - 1];
        // `set -e` has no effect inside what is followed by `&&` or `||`.
        const suspends = walk.errexit && command.type !== "Command" && index < node.operators.length;
        if (suspends) walk.errexit = false;
        walkNode(walk, command, {
          joint: joint ?? position.joint,
          piped: position.piped,
          conditional: position.conditional || joint === "||",
          provenByExit: position.provenByExit && node.operators.lastIndexOf("||") < Math.max(0, index - 1),
          maySetExit: position.maySetExit,
        });
        if (suspends) walk.errexit = true;
      });
      break;
    case "Script":
    case "CompoundList":
      walkList(walk, node.commands, position);
      break;
    case "Subshell":
      walkSubshell(walk, node.body, position);
      break;
    case "BraceGroup":
      walkNode(walk, node.body, position);
      break;
    case "Redirected":
      walkNode(walk, node.command, position);
      break;
    case "TestCommand":
      walk.pieces.push({ position, text: "[[", words: ["[["], env: [], globs: [], writes: [], muted: false });
      break;
    case "Function":
      walk.defined.push(node.name.value);
      break;
    default:
      walkInside(walk, node);
  }
}

/** The commands of a Bash or zsh line, in order. Of a line with a syntax error, what could be recovered. */
export function parseBash(line: string, position: Position): Piece[] {
  const walk: Walk = { pieces: [], errexit: false, pipefail: false, defined: [], opened: 0 };
  walkNode(walk, parse(disguise(line)), position);
  return walk.pieces;
}
