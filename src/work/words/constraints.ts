import { covers } from "../../memory/anchors.ts";
import { relativeTo } from "../../project/paths.ts";
import { oneLine } from "../../project/text.ts";
import { isQuestion, LONG_PROMPT, pathsIn, sentencesOf, withoutQuotations } from "./prose.ts";

/** Something that the user ruled out for the work at hand. */
export interface Constraint {
  /** "do not edit src/auth/**". */
  text: string;
  /** The files, folders and globs that it protects. */
  paths: string[];
  /** A part named in words, such as "auth" for "the auth module". It protects files and folders of that name. */
  name?: string;
  /** It rules out only some changes there, such as deleting, or editing by hand. So an edit need not break it. */
  partial?: boolean;
  /** The git subcommand that it forbids. */
  git?: string;
}

/** Only an order counts, so the words must open a clause: "we don't change X" and "if you don't" describe. */
const ORDER = /(?:^|[,:(] ?|\b(?:but|and|please|just|also|no) |[-—–] )(?:you (?:must|should) )?/.source;
const DO_NOT = /(?:do not|don'?t|never|(?<=must |should )not)(?: ever)? /.source;
const CHANGE =
  /(?:touch|edit|modify|change|alter|rewrite|overwrite|delete|rename|mess with|make (?:any )?changes? (?:to|in))/
    .source;

const FORMS = [
  `${ORDER}${DO_NOT}(?<verb>${CHANGE}(?: or ${CHANGE})?) (?<what>.+)`,
  `${ORDER}(?:leave|keep) (?<what>.{1,80}?) (?:alone|untouched|unchanged|as (?:it )?is)\\b`,
  `${ORDER}(?:stay (?:out of|away from)|hands off|avoid (?:touching|editing|modifying)) (?<what>.+)`,
  "\\bwithout (?:touching|editing|modifying) (?<what>.+)",
  "^(?<what>\\S+(?: \\S+){0,3}) (?:(?:is|are) off[- ]limits|must not be (?:changed|touched|edited|modified))",
  "^no (?:changes|edits) (?:to|in) (?<what>\\S+)(?:,? please\\.?)?$",
];
/** In "where we stage files but don't change them", the "don't" belongs to an earlier subject. */
const DESCRIBES = /\b(?:(?<!can |could )we|they|which|where|who)\b.*\b(?:but|and) (?:do not|don'?t|never)\b/i;
/** Compiling the forms costs a hook milliseconds, so they are tried only where one could match. */
const CUE =
  /(?:don'?t|do not|never|must not|should not) |alone|untouched|unchanged| as (?:it )?is|stay |off|avoid|without|^no /;

const MOST_CONSTRAINTS = 12;

const END_OF_OBJECT =
  /,? (?:because|since|as|but|so|just|only|when|while|yet|please|instead|for now|at all|it's)\b|,? and (?:then|also|don'?t|do not|never|fix|add|make|update|keep|use|run|edit|change|write|put|focus|try|work|leave) | [-—–] | \(|[.!;:]$|(?<!\()\)$|, (?!(?:and |or )?\S*[/.]\w)/;
const NAMED_PART =
  /^(?:(?:anything in |any of )?(?:the|my|our|any) )?(?:existing )?`?([\w-]{2,})`?(?: (?:module|folder|directory|dir|package|files?|code|service))?$/i;

/** Words that add nothing to the paths that they stand beside. */
const WHOLE_OF =
  /^(?:the|my|our|any|anything|all|of|in|inside|under|or|and|existing|files?|folders?|director(?:y|ies)|dir|modules?|packages?|code|again|ever)?,?$/i;

function constraintOn(verb: string, object: string, refused: readonly string[], root: string): Constraint | undefined {
  const what = object.split(END_OF_OBJECT, 1)[0]?.trim() ?? "";
  const isAnyChange = !/^(?:delete|rename|overwrite)$/.test(verb);
  if (/^(?:it|them|that|this|those|these)(?: (?:files?|one))?$/i.test(what)) {
    const text = `do not ${isAnyChange ? "edit" : verb} ${refused.join(", ")}`;
    return refused.length > 0 ? { text, paths: [...refused], partial: !isAnyChange } : undefined;
  }
  // "Anything outside src/" names what may be changed.
  const isInverted = /\b(?:outside|except|other|else|besides|but)\b/i.test(what);
  const paths = isInverted
    ? []
    : pathsIn(what.replace(/ (?:unless|until|without) .*/i, "")).flatMap((path) => relativeTo(root, path) ?? []);
  if (
    paths.length === 0 &&
    /^(?:anything|it|that|this)\b(?! (?:in|under|outside|except)\b)|^(?:any |the )?(?:code|files?)$|^$|…/i.test(what)
  ) {
    return undefined;
  }
  const name = paths.length > 0 ? undefined : NAMED_PART.exec(what)?.[1]?.toLowerCase();
  const saysMore = paths.length > 0 && what.split(" ").some((word) => !WHOLE_OF.test(word) && !pathsIn(word)[0]);
  const partial = saysMore || !isAnyChange;
  return { text: oneLine(`do not ${paths.length > 0 && !partial ? "edit" : verb} ${what}`, 120), paths, name, partial };
}

const NO_GIT = `${ORDER}${DO_NOT}(commit|push)(?: or (commit|push))?(?: (?:it|this|anything|yet|(?:the|these|your|any) changes))*( to [\\w/-]+)?(?:$|[.!,;]| until\\b)`;

function gitConstraintsIn(sentence: string): Constraint[] {
  const [, first, second, target = ""] =
    (/commit|push/i.test(sentence) && new RegExp(NO_GIT, "i").exec(sentence)) || [];
  const verbs = [first, second].flatMap((verb) => verb?.toLowerCase() ?? []);
  return verbs.map((git) => ({ text: `do not ${git}${target}`, paths: [], git }));
}

/** The constraints in a user's words. `refused` holds the paths of a tool call that they rejected with those words. */
export function constraintsIn(text: string, root: string, refused: readonly string[] = []): Constraint[] {
  const sentences = sentencesOf(text).filter(
    (sentence) => CUE.test(sentence.toLowerCase()) && !/^(?:if|when)\b/i.test(sentence),
  );
  const found = sentences.map(withoutQuotations).flatMap((sentence): Constraint[] => {
    if (isQuestion(sentence) && !/^(?:can|could|would|will) you\b/i.test(sentence)) return [];
    const parts = FORMS.map((form) => new RegExp(form, "i").exec(sentence.replace(/\?$/, ""))?.groups).find(Boolean);
    const order = parts && constraintOn(parts.verb?.toLowerCase() ?? "touch", parts.what ?? "", refused, root);
    const onFiles = order && (order.paths.length > 0 || !DESCRIBES.test(sentence)) && order;
    return [...(onFiles ? [onFiles] : []), ...gitConstraintsIn(sentence)];
  });
  // In a plan, only a path marks an order as one for the agent.
  return text.length > LONG_PROMPT ? found.filter(({ paths }) => paths.length > 0) : found;
}

const LEAD_IN = /(?:^|[,.] |\b(?:can|may|ok to|okay to|fine to|free to|and|then|now|please|you|ok|yes) )/.source;
const PERMITS = `${LEAD_IN}(?:${CHANGE}|update|fix|commit|push)\\b`;

/** The sentences that may take a constraint back: "you can edit src/auth now", "commit this". */
export function permissionsIn(text: string): string[] {
  const permits = new RegExp(PERMITS);
  return sentencesOf(text.slice(0, LONG_PROMPT).toLowerCase()).filter(
    (sentence) =>
      permits.test(sentence) && !/\b(?:not|never|without|dont|leave|avoid|keep|stay)\b|n't\b/.test(sentence),
  );
}

/** The words that stand as what is to be changed. In "fix it the way src/auth does", that folder is only mentioned. */
function targetsOf(permission: string): string[] {
  const before = `(?:${CHANGE}|update|fix|(?<!like |as )in|under|and|or)(?: the)?`;
  const targets = permission.matchAll(new RegExp(`(?<=\\b${before} )\\S+|(?<!\\S)\\S+(?= is (?:fine|ok))`, "g"));
  return [...targets].map(([word]) => word.replace(/^[`'"(@]+|^\.\/|(?:\/\**)?[`'"),.;:!?]*$/g, ""));
}

function lifts(permission: string, { paths, name, git }: Constraint): boolean {
  if (git) return new RegExp(`${LEAD_IN}${git}\\b(?! message)`).test(permission);
  // "Fix the auth bug" asks for a result. Only a path, or leave given in so many words, opens what was closed.
  const isLeave = /\b(?:can|may|ok|okay|fine|free|go ahead)\b(?! you)/.test(permission);
  const closed = paths.map((path) => path.replace(/\/\*.*/, "").toLowerCase());
  return targetsOf(permission).some(
    (target) =>
      protects({ paths: closed, name: isLeave ? name : undefined }, target) ||
      (isLeave && closed.some((path) => path.endsWith(`/${target}`))),
  );
}

/** Earlier constraints, less those that were lifted, with the new ones. */
export function withConstraints(earlier: Constraint[], added: Constraint[], permissions: string[]): Constraint[] {
  const stands = (old: Constraint): boolean =>
    !permissions.some((permission) => lifts(permission, old)) && !added.some(({ text }) => text === old.text);
  return [...earlier.filter(stands), ...added].slice(-MOST_CONSTRAINTS);
}

export function protects({ paths, name }: Pick<Constraint, "paths" | "name">, path: string): boolean {
  // People name a file without its folder.
  if (paths.some((own) => covers(own, path) || path.endsWith(`/${own}`))) return true;
  const singular = (word: string): string => word.replace(/s$/, "");
  return name !== undefined && path.toLowerCase().split(/[/.]/).map(singular).includes(singular(name));
}

/** Whether any edit of this path breaks the constraint. */
export function forbids(constraint: Constraint, path: string): boolean {
  return !constraint.partial && protects(constraint, path);
}
