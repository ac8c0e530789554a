import { fingerprint } from "../project/text.ts";
import { isStockMessage } from "./toolchains/compared.ts";
import type { Problem } from "./toolchains/problem.ts";

/** Tools cut long messages at different widths, so only the start counts. */
const COMPARED_CHARACTERS = 160;

/** What differs between two runs that fail in the same way. Short numbers stay: ports, statuses and versions matter. */
const VOLATILE: readonly (readonly [RegExp, string])[] = [
  [/\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[._,]\d{1,9})?)?(?:Z|[+-]\d\d:?\d\d)?)?/g, "<time>"],
  [/\b\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?/g, "<time>"],
  [/\b\w{8}(?:-\w{4}){3}-[\dA-Fa-f]{12}\b/g, "<id>"],
  [/\b0x[\dA-Fa-f]+|\b(?=[A-Fa-f]{0,63}\d)[\dA-Fa-f]{7,64}\b/g, "<id>"],
  [/\b\d{1,9}(?:\.\d{1,9})? ?(?:[nµm]?s|(?:milli)?seconds?|minutes?|[kMG]i?B|bytes)\b/g, "<amount>"],
  [/(\.[a-z]{1,6})(?::\d+(?::\d+)?|\(\d+,\d+\))|\(\d+:\d+\)/g, "$1"],
  [/\b([Ll]ine|LINE|[Cc]ol(?:umn)?|char|[Pp]osition|offset|pid|PID|[Pp]rocess|[Aa]ttempt)[ =:]{1,2}\d+/g, "$1"],
  [/\b\d{5,}\b/g, "<number>"],
];

const ABSOLUTE_PATH = /(?<![\w.:/\\~@-])(?:file:\/\/|[A-Z]:|~)?[/\\][^\s'"`:,;()]+/g;
const TEMPORARY = /[/\\](?:tmp|temp|var[/\\]folders[/\\][^/\\]+[/\\][^/\\]+[/\\]T)[/\\](.*)/i;
/** Tells a path from a route such as `/users/list`, where every part counts. */
const ON_DISK = /^(?:file:|[A-Z]:|~|\/(?:home|Users|root|mnt|var|private|work\w{0,6})\/)|\.\w{1,7}$/;
const GENERATED_NAME = /\d|^\.?te?mp|[-_.][a-z]{0,8}[A-Z]/;

/** Equal for two sightings of one error, and different for different errors. */
export function signatureOf(problem: Problem): string {
  return fingerprint(identityOf(problem).join("\n"));
}

/** Equal for two sightings of one error, though a filter such as `grep error` took its place away from one of them. */
export function placelessSignatureOf({ message, failingTests: [test] }: Problem): string {
  return fingerprint(test ? withStablePaths(test) : withoutVolatile(message).slice(0, COMPARED_CHARACTERS));
}

/** Whether two reports are of one failing test or one diagnostic, however much of each was shown. */
export function isSameError(a: Problem, b: Problem): boolean {
  if (placelessSignatureOf(a) !== placelessSignatureOf(b)) return false;
  return !a.file || !b.file || lastPartOf(a.file) === lastPartOf(b.file) || signatureOf(a) === signatureOf(b);
}

function identityOf({ kind, message, file, failingTests: [test] }: Problem): (string | undefined)[] {
  // A cut output often keeps no more than the test's name, and an assertion's values change as the work goes on.
  if (test) return [withStablePaths(test), crashOf(message)];
  const text = withoutVolatile(message);
  if (kind === "summary") return [text.replace(/\d+/g, "")];
  // The remedy is the same whichever file imports the module.
  if (kind === "missing-module") return [text.replace(/ (?:imported )?from .*/, "")];
  // The code is left out: it follows from the message, and tools print it on a line that is often cut.
  return [text.slice(0, COMPARED_CHARACTERS), needsPlace({ kind, message }) && file ? lastPartOf(file) : undefined];
}

/** "Object is possibly undefined" in two files is two mistakes, whereas one unknown name is one wherever it is used. */
function needsPlace({ kind, message }: Pick<Problem, "kind" | "message">): boolean {
  return (kind === "type" || kind === "compile") && !namesSomething(withoutVolatile(message));
}

/** Whether the same signature in another run means the same cause. */
export function namesCause(problem: Problem): boolean {
  return problem.kind !== "summary" && (problem.file !== undefined || !needsPlace(problem));
}

/** How a test failed, without the message's numbers. Nothing when the output gives only its name, stock words or a part. */
export function complaintOf({ message, values, failingTests: [test] }: Problem): string | undefined {
  if (!test || message === test || message.endsWith("...") || (isStockMessage(message) && !values)) return undefined;
  // Reporters differ in how they introduce an assertion.
  const said = withoutVolatile(message.replace(/^[\w.]{0,40}Assertion(?:Failed)?Error(?: \[\w+\])?: /, "")).replace(
    /\d+/g,
    "",
  );
  return fingerprint(said.slice(0, COMPARED_CHARACTERS) + withoutVolatile(values ?? ""));
}

/** The class of the exception that ended a test, unless it was a failed assertion. */
function crashOf(message: string): string | undefined {
  const name = /^(?:[\w$]+\.)*(\w+(?:Error|Exception))\b/.exec(message)?.[1];
  return name?.includes("Assertion") ? undefined : name;
}

function namesSomething(text: string): boolean {
  return /(?:^| )'(?!(?:string|number|boolean|any|unknown|undefined|null|never|void|int|str|&str|[iuf]\d+)')\w/.test(
    text,
  );
}

function withoutVolatile(text: string): string {
  const located = withStablePaths(text)
    .replace(/(?:\.\.\.|…)$/, "")
    .replace(/[‘’“”`"]/g, "'");
  return /\d/.test(located)
    ? VOLATILE.reduce((result, [pattern, mask]) => result.replace(pattern, mask), located)
    : located;
}

function withStablePaths(text: string): string {
  return text.includes("/") || text.includes("\\") ? text.replace(ABSOLUTE_PATH, stablePartOf) : text;
}

/** Checkouts, homes and temporary folders differ, so a path is known by its last name, if that was not generated. */
function stablePartOf(path: string): string {
  const name = lastPartOf(path);
  const inside = TEMPORARY.exec(path)?.[1];
  if (inside === undefined) return ON_DISK.test(path) ? name : path;
  const isOwnFolder = inside === name && !/\.[a-z]{1,5}$/.test(name);
  return isOwnFolder || GENERATED_NAME.test(name.replace(/\.\w{1,7}$/, "")) ? "<temp>" : name;
}

/** The file's name, with its folder where many files share the name. */
function lastPartOf(path: string): string {
  const parts = path.split(/[/\\]/).filter(Boolean);
  return parts.slice(/^(?:index|mod|__init__)\./.test(parts.at(-1) ?? "") ? -2 : -1).join("/");
}
