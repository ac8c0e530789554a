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
  /** The git subcommand that it forbids. */
  git?: string;
}

/** Only an order counts, so the words must open a clause: "we don't change X" and "if you don't" describe. */
const ORDER = /(?:^|[,:(] ?|\b(?:but|and|please|just|also|no) |[-—–] )(?:you (?:must|should) )?/.source;
const DO_NOT = /(?:do not|don'?t|never|(?<=must |should )not)(?: ever)? /.source;
const CHANGE = /(?:touch|edit|modify|change|alter|rewrite|delete|rename)/.source;

const FORMS = [
  `${ORDER}${DO_NOT}(?<verb>${CHANGE}(?: or ${CHANGE})?) (?<what>.+)`,
  `${ORDER}(?:leave|keep) (?<what>.{1,80}?) (?:alone|untouched|unchanged|as (?:it )?is)\\b`,
  `${ORDER}(?:stay (?:out of|away from)|hands off|avoid (?:touching|editing|modifying)) (?<what>.+)`,
  "\\bwithout (?:touching|editing|modifying) (?<what>.+)",
  "^(?<what>\\S+(?: \\S+){0,3}) (?:is|are) off[- ]limits",
];
/** In "where we stage files but don't change them", the "don't" belongs to an earlier subject. */
const DESCRIBES = /\b(?:(?<!can |could )we|they|which|where|who)\b.*\b(?:but|and) (?:do not|don'?t|never)\b/i;
const CUE = /don'?t|not |never|leave|keep|stay|off|avoid|without/i;

const MOST_CONSTRAINTS = 12;

const END_OF_OBJECT =
  /,? (?:because|since|as|but|so|just|only|when|while|yet|please|instead|for now|at all|it's)\b| [-—–] | ?\(|[.!;:)]$|, (?!(?:and |or )?\S*[/.]\w)/;
const NAMED_PART =
  /^(?:(?:anything in |any of )?(?:the|my|our|any) )?(?:existing )?`?([\w-]{2,})`?(?: (?:module|folder|directory|dir|package|files?|code|service))?$/i;

function constraintOn(verb: string, object: string, refused: readonly string[], root: string): Constraint | undefined {
  const what = object.split(END_OF_OBJECT, 1)[0]?.trim() ?? "";
  const order = `do not ${/^(?:delete|rename)$/.test(verb) ? verb : "edit"}`;
  if (/^(?:it|them|that|this|those|these)(?: (?:files?|one))?$/i.test(what)) {
    return refused.length > 0 ? { text: `${order} ${refused.join(", ")}`, paths: [...refused] } : undefined;
  }
  // "Anything outside src/" names what may be changed.
  const isInverted = /\b(?:outside|except|other|else|besides|but|unless)\b/i.test(what);
  const paths = isInverted ? [] : pathsIn(what).flatMap((path) => relativeTo(root, path) ?? []);
  if (
    paths.length === 0 &&
    /^(?:anything|it|that|this)\b(?! (?:in|under|outside|except)\b)|^(?:any |the )?(?:code|files?)$|^$|…/i.test(what)
  ) {
    return undefined;
  }
  const name = paths.length > 0 ? undefined : NAMED_PART.exec(what)?.[1]?.toLowerCase();
  return { text: oneLine(`${paths.length > 0 ? order : `do not ${verb}`} ${what}`, 120), paths, name };
}

/** The constraints in a user's words. `refused` holds the paths of a tool call that they rejected with those words. */
export function constraintsIn(text: string, root: string, refused: readonly string[] = []): Constraint[] {
  const sentences = sentencesOf(text).filter((sentence) => CUE.test(sentence) && !/^(?:if|when)\b/i.test(sentence));
  const found = sentences.map(withoutQuotations).flatMap((sentence): Constraint[] => {
    if (isQuestion(sentence) && !/^(?:can|could|would|will) you\b/i.test(sentence)) return [];
    const git = new RegExp(
      `${ORDER}${DO_NOT}(commit|push)(?: or (commit|push))?(?: (?:it|this|anything|yet))*(?:$|[.!,;]| until\\b)`,
      "i",
    )
      .exec(sentence)
      ?.slice(1)
      .flatMap((verb) => verb?.toLowerCase() ?? []);
    const parts = FORMS.map((form) => new RegExp(form, "i").exec(sentence.replace(/\?$/, ""))?.groups).find(Boolean);
    const order = parts && constraintOn(parts.verb?.toLowerCase() ?? "touch", parts.what ?? "", refused, root);
    const onFiles = order && (order.paths.length > 0 || !DESCRIBES.test(sentence)) && order;
    return [
      ...(onFiles ? [onFiles] : []),
      ...(git ?? []).map((verb) => ({ text: `do not ${verb}`, paths: [], git: verb })),
    ];
  });
  // In a plan, only a path marks an order as one for the agent.
  return text.length > LONG_PROMPT ? found.filter(({ paths }) => paths.length > 0) : found;
}

const PERMITS = `(?:^|[,.] |\\b(?:can|may|ok to|okay to|fine to|free to|and|then|now|please|you|ok|yes) )(?:${CHANGE}|update|fix|commit|push)\\b`;

/** The sentences that may take a constraint back: "you can edit src/auth now", "commit this". */
export function permissionsIn(text: string): string[] {
  const permits = new RegExp(PERMITS, "i");
  return sentencesOf(text.slice(0, LONG_PROMPT))
    .filter(
      (sentence) =>
        permits.test(sentence) && !/\b(?:not|never|without|dont|leave|avoid|keep|stay)\b|n't\b/i.test(sentence),
    )
    .map((sentence) => sentence.toLowerCase());
}

function lifts(permission: string, { paths, name, git }: Constraint): boolean {
  if (git) return permission.split(/\W+/).includes(git) && !permission.includes(`${git} message`);
  // "Fix the auth bug" asks for a result. Only a path, or leave given in so many words, opens what was closed.
  const named = name && /\b(?:can|may|ok|okay|fine|free|go ahead)\b(?! you)/.test(permission) ? [name] : [];
  return [...paths, ...named].some((target) => permission.includes(target.replace(/\/\*.*/, "").toLowerCase()));
}

/** Earlier constraints, less those that were lifted, with the new ones. */
export function withConstraints(earlier: Constraint[], added: Constraint[], permissions: string[]): Constraint[] {
  const stands = (old: Constraint): boolean =>
    !permissions.some((permission) => lifts(permission, old)) && !added.some(({ text }) => text === old.text);
  return [...earlier.filter(stands), ...added].slice(-MOST_CONSTRAINTS);
}

export function protects({ paths, name }: Constraint, path: string): boolean {
  // People name a file without its folder.
  if (paths.some((own) => covers(own, path) || path.endsWith(`/${own}`))) return true;
  const singular = (word: string): string => word.replace(/s$/, "");
  return name !== undefined && path.toLowerCase().split(/[/.]/).map(singular).includes(singular(name));
}
