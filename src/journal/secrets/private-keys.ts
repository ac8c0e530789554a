import { MARK } from "./mark.ts";

/** A key's label, or the way in which an RSA, elliptic-curve or OpenSSH key's own text starts. */
const CUE = /PRIVATE KEY|Private-Lines:|MII[\w+/]{3}IBA|MHcCAQEE|MIGHAgEA|MC4CAQAw|b3BlbnNzaC1rZXk/;
const WHOLE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|$)/g;
/** Unlike a hash or a path, a key's text has capitals and digits throughout. */
const KEY_TEXT = /(?<![A-Za-z\d+/])(?=[a-z\d+/]{0,20}[A-Z])(?=[A-Za-z+/]{0,63}\d)[A-Za-z\d+/]{40,}={0,2}/g;
const KEY_LINE = /^[+-]?[A-Za-z\d+/=]{40,}\r?$/gm;

/** A diff, or output that was cut, can hold a key's lines without its label. */
export function withoutPrivateKeys(text: string): string {
  return CUE.test(text) ? text.replace(WHOLE_KEY, MARK).replace(KEY_LINE, MARK).replace(KEY_TEXT, MARK) : text;
}
