import { MARK } from "./mark.ts";

/** Tokens that announce themselves by a prefix, however low their entropy. */
const PREFIXED = [
  /sk-(?:ant|proj|or)-[\w-]{16,}/,
  // Not a branch or a package whose name is a row of words.
  /sk-(?!(?:[a-z]{1,12}-|\d{1,5}-){3,12}[a-z]{1,12}(?![\w-]))[\w-]{20,}/,
  /[sr]k_(?:live|test)_\w{10,}/,
  /whsec_\w{16,}/,
  /gh[pousr]_\w{20,}/,
  /github_pat_\w{20,}/,
  /gl(?:pat|rt|dt)-[\w-]{16,}/,
  /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /AIza[\w-]{30,}/,
  /ya29\.[\w.-]{20,}/,
  /GOCSPX-[\w-]{20,}/,
  /x(?:ox[abeoprs]|app)-[\w-]{10,}/,
  /(?:npm|hf|gsk|r8)_[A-Za-z0-9]{30,}/,
  /pypi-[\w-]{40,}/,
  /xai-[A-Za-z0-9]{30,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /do[opr]_v1_[a-f0-9]{32,}/,
  /shp(?:at|ss|ca|pa)_[a-fA-F0-9]{24,}/,
  /dckr_pat_[\w-]{20,}/,
  /(?:lin_api|ntn|sbp|sntry[su]|glsa|nfp)_\w{30,}/,
  /sb_secret_[\w-]{16,}/,
  /(?:pplx|nvapi|tvly|tskey-[a-z]{3,8})-[\w-]{20,}/,
  /ATATT3[\w=-]{30,}/,
  /hv[sb]\.[\w-]{20,}/,
  /dapi[a-f0-9]{32}/,
  /SK[a-f0-9]{32}\b/,
  /AGE-SECRET-KEY-1\w{40,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /\d{8,10}:AA[\w-]{30,}/,
];

/** A word starts after a diff's minus too, and after an escape in JSON or in a URL. */
const WORD_START = /(?<![\w-](?<!^-|\\[nrt]|%\w\w))/;
const TOKEN = new RegExp(`${WORD_START.source}(?:${PREFIXED.map(({ source }) => source).join("|")})[\\w-]*`, "gm");

export function withoutPrefixedTokens(text: string): string {
  return text.replace(TOKEN, MARK);
}
