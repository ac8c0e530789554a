import { isFlag, plainProgram } from "../evidence/shell/command.ts";
import { isOutside, parseCommand } from "../evidence/shell/parse.ts";
import { CarryoverError, oneOf } from "../project/errors.ts";
import { isObject, type JsonObject, parseObject } from "../project/json.ts";
import { toSlashes } from "../project/paths.ts";

/** The moments before which a check can be required. */
export const MILESTONES = ["commit", "push", "pr", "finish"] as const;
export type Milestone = (typeof MILESTONES)[number];

/** Broken by running the command. `instead` is the command to use in its place. */
export interface CommandRule {
  command: string;
  instead?: string;
}

/** Broken by an edit to a file, folder or glob. */
export interface EditRule {
  edit: string;
}

/** Broken by an edit that adds the text, anywhere or only `in` a file, folder or glob. */
export interface TextRule {
  text: string;
  in?: string;
}

/** Broken by reaching the milestone with edits on which the check has not passed. */
export interface PassesRule {
  passes: string;
  before: Milestone;
}

/** What a program can check of a record. Its values are only ever compared: no pattern or command in it is run. */
export type Enforce = CommandRule | EditRule | TextRule | PassesRule;

const MAX_VALUE_CHARACTERS = 300;

const KEYS_OF_FORM: Record<string, string[]> = {
  command: ["command", "instead"],
  edit: ["edit"],
  text: ["text", "in"],
  passes: ["passes", "before"],
};

const FORMS =
  '{"command": "npm install"}, {"edit": "src/generated/**"}, {"text": "@ts-ignore", "in": "src/**"} or {"passes": "make lint", "before": "commit"}';

function refuse(problem: string): never {
  throw new CarryoverError("USAGE", `"enforce" ${problem}`);
}

function textAt(fields: JsonObject, key: string): string {
  const value = fields[key];
  if (typeof value !== "string" || !value.trim()) refuse(`needs text in "${key}".`);
  if (value.length > MAX_VALUE_CHARACTERS) refuse(`takes at most ${MAX_VALUE_CHARACTERS} characters in "${key}".`);
  return value.trim();
}

function commandAt(fields: JsonObject, key: string): string {
  const command = textAt(fields, key);
  const [first, second] = parseCommand({ command });
  if (!first?.program || first.program === ":" || isFlag(first.program)) refuse(`needs a program's name in "${key}".`);
  if (second) refuse(`takes one command in "${key}", with no &&, | or ;. Make one rule for each command.`);
  return command;
}

function pathAt(fields: JsonObject, key: string): string {
  const path = toSlashes(textAt(fields, key)).replace(/^\.\/(?=.)|(?<=.)\/$/g, "");
  if (isOutside(path)) refuse(`needs a path from the project's root in "${key}", such as "src/generated/**".`);
  return path;
}

/** Reads an `enforce` value, given as an object or as JSON text. Throws an error that says how to mend a bad one. */
export function parseEnforce(value: unknown): Enforce {
  const given = typeof value === "string" ? parseObject(value) : value;
  if (!isObject(given)) refuse(`must be an object: ${FORMS}.`);
  // Models and forms send the keys that they do not use as null or blank.
  const fields = Object.fromEntries(Object.entries(given).filter(([, field]) => (field ?? "") !== ""));
  const form = Object.keys(KEYS_OF_FORM).find((key) => key in fields);
  if (!form) refuse(`must be one of ${FORMS}.`);
  const stray = Object.keys(fields).find((key) => !KEYS_OF_FORM[form]?.includes(key));
  if (stray) refuse(`cannot have "${stray}" beside "${form}". Use one of ${FORMS}.`);

  if (form === "edit") return { edit: pathAt(fields, "edit") };
  if (form === "text") return { text: textAt(fields, "text"), ...("in" in fields && { in: pathAt(fields, "in") }) };
  if (form === "passes") {
    if (!("before" in fields)) refuse(`needs "before" beside "passes". Use one of: ${MILESTONES.join(", ")}.`);
    return { passes: commandAt(fields, "passes"), before: oneOf("before", textAt(fields, "before"), MILESTONES) };
  }
  return { command: commandAt(fields, "command"), ...("instead" in fields && { instead: textAt(fields, "instead") }) };
}

/** The key under which the index files a rule, so that a tool call reads only the rules that it could break. */
export function enforceKey(enforce: Enforce): string {
  if ("passes" in enforce) return `rule:before:${enforce.before}`;
  if (!("command" in enforce)) return "rule:edit";
  return `rule:run:${plainProgram(parseCommand({ command: enforce.command })[0]?.words[0] ?? "")}`;
}
