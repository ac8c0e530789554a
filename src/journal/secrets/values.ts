import { isStopWord } from "../../text/terms.ts";

/** A password may start with `$` or a bracket too, so each of these has to be a whole reference or template. */
const PLACEHOLDERS = [
  /^\$(?:\{[\w{#!]|\([\w<]|\d$|env:|\w+(?:->|\[))/,
  /^\$(?:[A-Z]+\d?|[A-Z\d]*_[A-Z\d_]*|[a-z]{1,4}|[a-z_]*(?:[Pp]ass(?:word|wd)?|[Pp]wd?|[Tt]oken|[Kk]ey|[_S]s?ecret)|secret|[a-z]+_[a-z_]+)(?:$|[/:.$-])/,
  /^(?:%(?:[({]|\w+%$|\w$)|\{[{%]|#\{|<%|[=:]|\[redacted\])/,
  /^[<{([]+$|^<[a-z_ .*…-]+>?[,;.]?$|^[([][a-z_ .*…-]+[)\]]?[,;.]?$/i,
  /^\{(?:[a-z]{0,6}|[a-z]*(?:[_. ]|pass|secret|token|key)[a-z_. ]*)\}[,;.]?$/i,
  /^(?:[*.…]+|[|>][+-]?)$/,
];
const PATH_OR_VERSION = /^(?:(?:~|\.\.?|\/(?:[a-z]+|Users|Volumes))\/|[A-Z]:\\|https?:\/\/|[\^~]?\d+\.\d+\.[\dx])/;
const KEYWORD =
  /^(?:true|false|yes|null|nil|none|undefined|str(?:ing)?|bool(?:ean)?|number|int|text|bytes|unknown|await|new|required|optional|missing|empty|blank|(?:un)?set|(?:in)?valid|(?:in)?correct|wrong|expected|cannot|command|permission|(?:en|dis)abled|flag|option|argument)\W?$/i;

/** True for what stands in a secret's place without being one: a variable, a path, a type, a mark. */
export function isStandIn(value: string): boolean {
  if (PATH_OR_VERSION.test(value) || KEYWORD.test(value) || isStopWord(value.toLowerCase())) return true;
  return PLACEHOLDERS.some((pattern) => pattern.test(value));
}

/** False for what a person would write as a name or a number, such as `RenderPass2`, `same-origin` or `4096`. */
export function looksGenerated(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const numbers = pieces.filter((piece) => /^\d/.test(piece));
  if (numbers.length === pieces.length) return false;
  // Hardly any word is this long.
  if (pieces.some((piece) => /^[a-z]{16}/i.test(piece))) return true;
  return numbers.length > 1 || numbers.join("").length > 2 || value.length < pieces.length * 3;
}
