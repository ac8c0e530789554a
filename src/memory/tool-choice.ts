// "Use X, not Y": the one plain order that is also read in the text of a record that a person wrote.
import { familyOf } from "../evidence/families.ts";
import { SCRIPT_RUNNERS } from "../evidence/programs.ts";
import type { CommandRule } from "./enforce.ts";

const tool = (name: string): string =>
  `(?<${name}>\`[^\`]{1,60}\`|[a-z][\\w-]*(?: pip)?(?: (?:install|add|test|check|build|lint|fmt|format))?)`;
const [USE, NOT] = [tool("use"), `${tool("not")}(?: n?or ${tool("nor")})?`];

/** What a tool is for, as opposed to a part of the project: "use yarn for mobile" is no rule for all of it. */
const EVERYWHERE =
  "(?:,? (?:here|now|please|instead|any ?more|from now on|in this (?:repo|project|codebase)\\w*|(?:to|for) (?:everything|install|lint|format|test|packag|dep|build|run|manag)\\w*(?: \\w+)?))*";
const END = `${EVERYWHERE}\\)?(?:,? (?:because|since) .*)?[.!;]*$`;
const DO = "(?:(?:from now on|going forward),? )?(?:always |we |this (?:project|repo) )?";

const FORMS = [
  `${DO}(?:uses?|prefer|run) ${USE}${EVERYWHERE},? \\(?(?:and |- )?(?:not|never|instead of|rather than|over) ${NOT}`,
  `${DO}(?:don'?t|do not|never|stop) (?:use|using|run) ${NOT}${EVERYWHERE}(?:[,;.]| -) (?:use|run) ${USE}`,
  `we(?:'ve| have)? (?:moved|switched|migrated|went back) from ${NOT} to ${USE}`,
];

/** It names only the right tool. The wrong one is what the agent has just reached for. */
const CORRECTION = `${DO}uses? ${USE}`;

const programOf = (command: string): string => command.split(" ", 1)[0] ?? "";
const commandOf = (written: string): string => written.replaceAll("`", "").trim();

function ruleOf(use: string, not: string, ran: readonly string[]): CommandRule | undefined {
  const [right, wrong] = [programOf(use), programOf(not)];
  if (right !== wrong && familyOf(wrong) && familyOf(wrong) === familyOf(right)) {
    // "`bun test`, not `npm test`" says nothing of `npm install`, but "`uv add`, not `pip install`" is about pip.
    return / (?!install$|add$|i$)/.test(not) ? { command: not, instead: use } : { command: wrong, instead: right };
  }
  // "Use tabs, not spaces" is about code. A command is a build tool's task, or something that the agent ran.
  const isTask = not !== wrong && (SCRIPT_RUNNERS.has(wrong) || /^(?:go|cargo|dotnet|mvn|gradle)$/.test(wrong));
  const isCommand = isTask || ran.some((command) => `${command} `.startsWith(`${not} `));
  return isCommand && use !== not && !/[|;&]/.test(not) ? { command: not, instead: use } : undefined;
}

/** The commands that a sentence rules out in favour of another. `ran` is what the agent has just run or tried to. */
export function toolChoicesIn(sentence: string, ran: readonly string[] = []): CommandRule[] {
  // Only code keeps its letter case. A pattern that ignores case is slow to compile, and this runs in a hook.
  const text = sentence.replace(/`[^`]*`|[A-Z]/g, (part) => (part.length === 1 ? part.toLowerCase() : part));
  if (!/\b(?:use|uses|run|prefer|from)\b/.test(text)) return [];
  const match = (form: string): Record<string, string> | undefined => new RegExp(`^${form}${END}`).exec(text)?.groups;
  const named = FORMS.map(match).find(Boolean);
  const use = commandOf((named ?? (ran.length > 0 ? match(CORRECTION) : undefined))?.use ?? "");
  const family = familyOf(programOf(use));
  const wrong = named
    ? [named.not, named.nor]
    : [family && ran.map(programOf).findLast((program) => familyOf(program) === family)];
  return wrong.flatMap((not) => (not && (named || not !== programOf(use)) && ruleOf(use, commandOf(not), ran)) || []);
}

/** How a choice of tool is worded in a record. */
export function choiceText({ command, instead }: CommandRule): string {
  return `Use \`${instead}\`, not \`${command}\`.`;
}
