import { MARK } from "./mark.ts";

/** Tokens that announce themselves by a prefix, however low their entropy. */
const PREFIXED: [prefix: RegExp, rest: RegExp][] = [
  [/sk-/, /(?:ant|proj|or)-[\w-]{16,}/],
  // Not a branch or a package whose name is a row of words.
  [/sk-/, /(?!(?:[a-z]{1,12}-|\d{1,5}-){3,12}[a-z]{1,12}(?![\w-]))[\w-]{20,}/],
  [/[sr]k_/, /(?:live|test)_\w{10,}/],
  [/whsec_/, /\w{16,}/],
  [/gh[pousr]_|github_pat_/, /\w{20,}/],
  [/gl(?:pat|rt|dt)-|sb_secret_/, /[\w-]{16,}/],
  [/A[KS]IA/, /[A-Z0-9]{16}\b/],
  [/AIza/, /[\w-]{30,}/],
  [/ya29\./, /[\w.-]{20,}/],
  [/GOCSPX-|dckr_pat_|pplx-|nvapi-|tvly-|hv[sb]\./, /[\w-]{20,}/],
  [/xox[abeoprs]-|xapp-/, /[\w-]{10,}/],
  [/npm_|hf_|gsk_|r8_|xai-/, /[A-Za-z0-9]{30,}/],
  [/pypi-/, /[\w-]{40,}/],
  [/SG\./, /[\w-]{16,}\.[\w-]{16,}/],
  [/do[opr]_v1_/, /[a-f0-9]{32,}/],
  [/shp(?:at|ss|ca|pa)_/, /[a-fA-F0-9]{24,}/],
  [/lin_api_|ntn_|sbp_|sntry[su]_|glsa_|nfp_/, /\w{30,}/],
  [/tskey-/, /[a-z]{3,8}-[\w-]{20,}/],
  [/ATATT3/, /[\w=-]{30,}/],
  [/dapi/, /[a-f0-9]{32}/],
  [/SK[a-f0-9]/, /[a-f0-9]{31}\b/],
  [/AGE-SECRET-KEY-1/, /\w{40,}/],
  // A PEM file that was encoded again, to fit in a variable.
  [/LS0tLS1CRUdJTi/, /[\w+/]{20,}={0,2}/],
  [/eyJ/, /[\w-]{8,}\.[\w-]{8,}\.[\w-]*/],
  [/\d{8,10}:AA/, /[\w-]{30,}/],
];

/** A word starts after a diff's minus too, and after an escape in JSON or in a URL. */
const WORD_START = /(?<![\w-](?<!^-|\\[nrt]|%\w\w))/;
/** No token is shorter. It is quick to compile but slow to run, so it is for short text. */
const LONG_WORD = /[\w.:=-]{15}/;

// Compiling these takes a hook longer than the rest of its work, so each waits until some text has passed the last.
let anyPrefix: RegExp | undefined;
let token: RegExp | undefined;

export function withoutPrefixedTokens(text: string): string {
  if (!anyPrefix && text.length < 1000 && !LONG_WORD.test(text)) return text;
  anyPrefix ??= new RegExp(PREFIXED.map(([prefix]) => prefix.source).join("|"));
  if (!anyPrefix.test(text)) return text;
  token ??= new RegExp(
    `${WORD_START.source}(?:${PREFIXED.map(([prefix, rest]) => `(?:${prefix.source})${rest.source}`).join("|")})[\\w-]*`,
    "gm",
  );
  return text.replace(token, MARK);
}
