import { SCRIPT_RUNNERS } from "../../evidence/programs.ts";
import { isForTheMoment } from "../words/duration.ts";
import { isQuestion, LONG_PROMPT, sentencesOf, withoutQuotations } from "../words/prose.ts";
import { familyOf } from "./families.ts";

/** "Use X, not Y". Each is a program, with any subcommand: `uv`, `make test`. */
export interface ToolRule {
  use: string;
  not: string;
}

const tool = (name: string): string =>
  `(?<${name}>\`[^\`]{1,60}\`|[a-z][\\w-]*(?: pip\\b)?(?: (?:install|add|test|run|check|build|lint|fmt|format)\\b)?)`;
const [USE, NOT] = [tool("use"), `${tool("not")}(?: n?or ${tool("nor")})?`];
const OPENING =
  /(?:^|[,:;] |[-—–] |\b(?:please|pls|always|just|we|you should|you must|no|and|but|project|repo|now on) )/.source;
const ALWAYS =
  "(?: (?:here|in this (?:repo|repository|project|codebase)|for everything|now|(?:to|for) [a-z]+(?: [a-z]+)?))?";

const FORMS = [
  `${OPENING}(?:uses?|prefers?|run) ${USE}${ALWAYS}(?:,| [-—–]| and)? \\(?(?:not|never|instead of|rather than|over|(?:don'?t|do not|never) use) ${NOT}`,
  `${OPENING}(?:don'?t|do not|never|stop|no longer) (?:use|using|run) ${NOT}${ALWAYS}(?: any ?more)?(?:[,;.:!]| [-—–])? (?:please |we |just |always )?(?:use|run) ${USE}`,
  `${OPENING}instead of ${NOT},? (?:use|run) ${USE}`,
  `\\bwe(?:'ve| have)? (?:moved|switched|migrated)(?: over| away)? from ${NOT} to ${USE}`,
  `\\bwe(?:'ve| have)? (?:moved|switched|migrated)(?: over)? to ${USE} from ${NOT}`,
  `\\bwe(?:'ve| have)? replaced ${NOT} (?:with|by) ${USE}`,
  `^(?:no[,.!]? |it's |this is an? )?${USE}(?: project| repo)?, not ${NOT}[.!]?$`,
];

/** It names only the right tool. The wrong one is what the agent has just reached for. */
const CORRECTION = `^(?:no[,.!]? (?:we |please )?use|we use|this (?:project|repo) uses|always use) ${USE}`;

const CUE = /\b(?:us(?:es?|ing)|run|prefers?|moved|switched|migrated|replaced)\b|, not /;

/** A condition, a report, a retreat or a part of the project is no lasting rule for all of it. */
const NOT_LASTING =
  /\b(?:this (?:one|task|step|test|script|run)|(?:rolled|moved|went|switched)(?: it)? back|reverted|except|if|when|unless|maybe|might|could|whether|said|says|used to|ci|docker ?file|readme|docs?|examples?|only (?:for|in)|in (?!this (?:repo|project|codebase))\S)/;

/** "For linting" is what the tool is for. "For the front end" is a part of the project. */
const FOR_A_PART =
  /\bfor (?!everything|all |any|this (?:repo|project|codebase)|install|package|dep|python|node|(?:unit )?test|lint|format|type|build|bundl|script|running|managing|container)/;

function lasts(sentence: string): boolean {
  return !(isForTheMoment(sentence) || isQuestion(sentence) || NOT_LASTING.test(sentence) || FOR_A_PART.test(sentence));
}

function commandOf(written = ""): string {
  return written
    .replaceAll("`", "")
    .trim()
    .toLowerCase()
    .replace(/^pip3\b/, "pip");
}

function programOf(command: string): string {
  return command.split(" ", 1)[0] ?? "";
}

function isTask(command: string): boolean {
  const program = programOf(command);
  return command !== program && (SCRIPT_RUNNERS.has(program) || /^(?:go|cargo|dotnet|mvn|gradle)$/.test(program));
}

function ruleOf(groups: Record<string, string>, ran: readonly string[]): ToolRule | undefined {
  const [use, not] = [commandOf(groups.use), commandOf(groups.not)];
  const family = familyOf(programOf(not));
  if (family && family === familyOf(programOf(use)) && programOf(use) !== programOf(not)) {
    // "Use `bun test`, not `npm test`" says nothing of `npm install`; "`uv add`, not `pip install`" is about pip.
    return / (?!install$|add$|i$)/.test(not) ? { use, not } : { use: programOf(use), not: programOf(not) };
  }
  // "Use tabs, not spaces" is about code. Outside the known families, a command is a build tool's task, or
  // something that the agent ran.
  const isCommand = isTask(not) || ran.some((command) => `${command} `.startsWith(`${not} `));
  const isPlain = /^[\w./-]+(?: [\w./:=-]+){0,4}$/.test(use) && !/^(?:the|a|an|it|that|this|my|our|your)\b/.test(use);
  return isCommand && isPlain && use !== not ? { use, not } : undefined;
}

/** The lasting choices of tool in a user's words. `ran` lists what the agent lately ran, or was refused. */
export function toolRulesIn(text: string, ran: () => readonly string[] = () => []): ToolRule[] {
  // A pattern that ignores case takes several times as long to compile, and this runs in the prompt hook.
  const lowered = text.length > LONG_PROMPT ? "" : text.toLowerCase();
  if (!CUE.test(lowered)) return [];
  // "Don't use pip. Use uv." is one statement.
  const joined = lowered.replace(
    /[.;!] (?=(?:please |we |always |never |don'?t |do not )?use \S+(?: instead)?[.!]?(?:\n|$))/g,
    ", ",
  );
  return sentencesOf(joined)
    .map(withoutQuotations)
    .filter((sentence) => CUE.test(sentence) && lasts(sentence))
    .flatMap((sentence) => {
      const groups = FORMS.map((form) => new RegExp(form).exec(sentence)?.groups).find(Boolean);
      if (groups) return [groups.not, groups.nor].flatMap((not) => (not && ruleOf({ ...groups, not }, ran())) || []);
      const use = programOf(commandOf(new RegExp(CORRECTION).exec(sentence)?.groups?.use));
      const family = familyOf(use);
      const not =
        family &&
        ran()
          .map(programOf)
          .findLast((program) => familyOf(program) === family);
      return not && not !== use ? { use, not } : [];
    });
}

export function triggerOf(not: string): string {
  return `program:${programOf(not)}`;
}
