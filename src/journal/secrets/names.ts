// What a name such as `DB_PASSWORD_ADMIN` or `tokenUrl` says about the value that follows it.

/** A password can be anything, a secret is long, and what may be either a secret or not must look generated. */
export type Sense = "password" | "secret" | "ambiguous" | "key";

/** A name that ends so says where a secret is, as `PASSWORD_FILE` does. */
const LOCATES = /_(?:url|uri|endpoint|file|filename|path|dir|name|id|arn|ref|version)s?$/;
/** After the telling word, one of these most likely describes the secret, as in `TOKEN_TYPE`. */
const DESCRIBES =
  /_(?:host|port|domain|env|var|type|kind|mode|method|scheme|provider|backend|store|algorithm|alg|encoder|hasher|format|encoding|version|prefix|suffix|header|field|param|column|label|placeholder|hint|prompt|title|text|message|msg|error|input|form|page|route|pattern|regex|policy|rule|validator|strength|length|len|size|min|max|limit|count|rate|budget|usage|round|ttl|timeout|expiry|expire|expiration|lifetime|age|at|enabled|required|reset|changed?|auth|authentication|issuer|audience|scope|stdin|command|helper|manager|service|source|status|index)s?(?:_|$)/;
/** These follow a name without making it any less sure, as in `SECRET_KEY_BASE`. */
const QUALIFIERS =
  /(?:_?\d{1,2}|_(?:v|prod|production|dev|staging|test|live|local|old|new|base|b|hex|data|value)){1,3}$/;
const OTHER_KEY = /(?:^|(?:^|_)(?:cache|primary|foreign|sort|partition|public|pub|object|idempotency)_)key$/;

export function wordsOfName(name: string): string[] {
  return name.split(/(?<=[a-z])(?=[A-Z])|[-_]+/).flatMap((word) => word.toLowerCase() || []);
}

function senseOfEnding(words: string, isSetting: boolean): Sense | undefined {
  if (/(?:pass(?:word|wd|phrase|code)|(?:store|key|ssh|db|require)pass|(?:seed|recovery)_phrase)$/.test(words))
    return "password";
  if (isSetting && words.endsWith("mnemonic")) return "password";
  if (/(?:^|_)(?:pass|pwd?)$/.test(words)) return isSetting ? "password" : words === "pass" ? "key" : "ambiguous";
  if (/(?:secret|(?:api|access|account|private|secret|signing|encryption|master)_?key)$/.test(words)) return "secret";
  if (/(?:token|credentials?|(?:^|_)auth|_salt)$/.test(words)) return isSetting ? "secret" : "ambiguous";
  if (words.endsWith("_key") && !OTHER_KEY.test(words)) return isSetting ? "secret" : "key";
  return undefined;
}

/**
 * `isSetting`: it names a variable of the environment or a flag, where a bare word is a value. `isLast`: no other word
 * follows the telling one.
 */
export function senseOf(name: string, isSetting: boolean): { sense: Sense; isLast: boolean } | undefined {
  const words = wordsOfName(name).join("_").replace(QUALIFIERS, "").split("_");
  for (let end = words.length; end > 0; end--) {
    const isLast = end === words.length;
    // `AUTH_DRIVER` and `PASS_THROUGH` are about something else.
    const isVague = !isLast && (words[end - 1] === "auth" || (end === 1 && words[0] === "pass"));
    const sense = senseOfEnding(words.slice(0, end).join("_"), isSetting && !isVague);
    if (!sense) continue;
    const rest = `_${words.slice(end).join("_")}`;
    return LOCATES.test(rest) ? undefined : { sense: DESCRIBES.test(rest) ? "key" : sense, isLast };
  }
  return undefined;
}
