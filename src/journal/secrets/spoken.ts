import { isStopWord } from "../../text/terms.ts";
import { MARK } from "./mark.ts";
import { isStandIn, looksGenerated } from "./values.ts";

// A secret that is told in a sentence. No model can be asked about it, because the model must not see it.

const PASSWORD = "pass(?:word|phrase|code|wort)|passwd|pwd|pw|pin|contraseña|senha|mot de passe|пароль";
const UNSPACED_PASSWORD = "密码|密碼|口令|パスワード|비밀번호";
const NOUN = `(?:(?<![\\w-])(?:(?<password>${PASSWORD})|token|secret|api key|key|credentials|creds)(?![\\w-])|(?<unspaced>${UNSPACED_PASSWORD}))`;
const OWNER = "(?: (?:for|of|on|to|in|at|from|für|de|para|pour|для|от)(?: [^\\s,;:]{1,40}){1,5}?)?";
const VERB =
  "(?: (?:is|was|are|will be|should be|ist|lautet|es|est|é)(?: now| still| just| set to)?:? | to (?=\\S+(?:\\s*$|[.,;] | (?:and|for|on|in) ))| ?[:：—=] | - | ?：|[是为は는] ?)";
/** Any few words may stand before this verb, so only a value with letters and digits counts after it. */
const FAR_VERB = "(?<far>(?: [^\\s,;:]{0,40}[^\\s,;:.]){0,6}?)(?<verb> is |'s )";
const VALUE =
  "(?=(?<value>\"[^\"\\n]{3,100}\"|'[^'\\n]{3,100}'|`[^`\\n]{3,100}`|“[^”\\n]{3,100}”|[!-~]{0,200}[!#-&*+\\-/-9=@-~]))";

const CUE = new RegExp(`${PASSWORD}|${UNSPACED_PASSWORD}|token|secret|key|cred|log ?in|sign in`, "i");
/** Made on first use, since most hooks never need them. */
let openings: RegExp[] | undefined;

/** The value comes first, or follows a user's name. */
const OTHER_ORDERS = [
  /(?<=^|\s)(?<lead>)(?<value>\S{6,100})(?= (?:is|as) (?:the|my|our|your) (?:\w{1,20} ){0,2}(?:password|passphrase|token|api key)(?:[.,;\n]|$| for))/gi,
  /(?<lead>\b(?:log ?in|sign in|credentials|creds)(?: [a-z]{1,20}){0,3}(?::| as| with| is| are) [\w.@-]{1,60}(?: ?\/ ?|:))(?<value>\S{5,100}[^\s.,])/gi,
];

/** How a secret is made or how long it is, as in "RS256-signed" and "32-byte". */
const TECHNICAL =
  /^(?:[RHEP]S|AES|RSA|SHA|MD|base|utf|argon|PBKDF|uuidv|oauth|ed|v|x)-?\d{1,5}[a-z]{0,2}(?:-[a-z]+\d{0,3})*$|-(?:[a-z]+ed|bits?|bytes?|char[a-z]*|digits?)$|^\d{1,4}-?[a-z]{1,7}$/i;
/** A variable, a call, a file or an address, where a secret is kept. */
const PLACE =
  /^[A-Z][A-Z\d]*_[A-Z\d_]+$|^--?[a-z]|\w\(|^[\w./-]*\.[a-z]{2,5}(?::\d+)*$|^[a-z]+(?:[./_][a-z]+)+$|^1password$/i;
/** A word that says something about a password: "hashed", "case sensitive", "too weak". */
const DESCRIPTION =
  /(?:ed|ing|ly|ble|ive|less|ory|ent|ary|al)$|^(?:sent|kept|shown|hidden|read|reset|lost|gone|weak|strong|long|short|fine|good|bad|ok|okay|right|safe|secure|plain|plaintext|random|unique|secret|private|public|stale|never|always|below|above|bcrypt|scrypt|characters|digits)$/i;

/** A password is whatever is no ordinary word. A key or a token must also look generated. */
function isSecret(value: string, isPassword: boolean): boolean {
  if (isStandIn(value) || TECHNICAL.test(value) || (PLACE.test(value) && !looksGenerated(value))) return false;
  if (!isPassword)
    return (
      /^[\w+/=.-]{10,}$/.test(value) &&
      looksGenerated(value) &&
      !/^[\da-f]{40}$|\.[a-z]{2,4}$|^[a-z]+\/[a-z]+\b/.test(value)
    );
  return value.length >= 6 && (/[\d!@#$%^&*+]/.test(value) || looksGenerated(value));
}

/** The words up to the end of the clause, unless they describe the password instead of giving it. */
function passphraseAt(text: string, index: number): string | undefined {
  const clause =
    /^(?:\d{4,8}|[a-z][a-z-]{3,40}(?: [a-z]{2,40}){0,5}?)(?=[.,;!)]?(?:\n|$)|[.,;!] | [(—-]| (?:and|but|so|for|if|on) )/i;
  const phrase = clause.exec(text.slice(index, index + 260))?.[0];
  const isOrdinary = (word: string): boolean => isStopWord(word.toLowerCase()) || DESCRIPTION.test(word);
  return phrase && !isStandIn(phrase) && !phrase.split(" ").some(isOrdinary) ? phrase : undefined;
}

function secretAfter(text: string, found: RegExpExecArray): string | undefined {
  const { password, unspaced, verb = "", value = "" } = found.groups ?? {};
  const isPassword = Boolean(password ?? unspaced);
  const isFar = found.groups?.far !== undefined;
  // "The secret for webhooks is …" gives one, where "the secret is …" and "the key for caching is …" may not.
  const isOwnedKey = /^(?:secret|token) (?:for|of) /i.test(found[0]) || /^api key /i.test(found[0]);
  const isStated =
    (isPassword || (isOwnedKey && value.length >= 8)) && !isFar && !/^(?: (?:to |- )?| +\| +|'s )$/.test(verb);
  const inner = /^["'`“](.*)["'`”]$/.exec(value)?.[1];
  // Without a verb, as in "with password hunter22", a number is more likely a count or a line.
  if (!isStated && /^[\d\W]+$|[=(]/.test(value)) return undefined;
  if (isFar && !(isPassword && /[a-z]/i.test(value) && /\d/.test(value))) return undefined;
  if (isSecret(inner ?? value, isPassword)) return value;
  // The short nouns have other meanings, and a colon is judged with the name before it.
  if (!isStated || /^(?:pwd?|passwd)$/i.test(password ?? "") || /^\S+ ?[:=]/.test(found[0])) return undefined;
  if (inner) return isStandIn(inner) || PLACE.test(inner) ? undefined : value;
  const phrase = passphraseAt(text, found.index + found[0].length);
  return password?.toLowerCase() === "pin" && !/^\d/.test(value) ? undefined : phrase;
}

function hideAfter(text: string, opening: RegExp): string {
  let kept = "";
  let keptTo = 0;
  for (const found of text.matchAll(opening)) {
    const secret = found.index >= keptTo && secretAfter(text, found);
    if (!secret) continue;
    const from = found.index + found[0].length;
    kept += text.slice(keptTo, from) + MARK;
    keptTo = from + secret.length;
  }
  return kept + text.slice(keptTo);
}

export function withoutSpokenSecrets(text: string): string {
  if (!CUE.test(text)) return text;
  openings ??= [`${OWNER}(?<verb>${VERB})`, "(?<verb> +\\| +|'s | )", FAR_VERB].map(
    (middle) => new RegExp(NOUN + middle + VALUE, "gi"),
  );
  const hide = (whole: string, lead: string, value: string): string => (isSecret(value, true) ? lead + MARK : whole);
  return OTHER_ORDERS.reduce((rest, pattern) => rest.replace(pattern, hide), openings.reduce(hideAfter, text));
}
