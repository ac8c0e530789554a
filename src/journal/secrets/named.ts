import { MARK } from "./mark.ts";
import { senseOf, wordsOfName } from "./names.ts";
import { isStandIn, looksGenerated } from "./values.ts";

// A secret with no shape of its own is known by the name before it. Source code and error messages use the same
// names for expressions and words, so the name, what joins it to the value, and the value all have a say.

const MOST_NAME_CHARACTERS = 60;
const CUE = /pass|pwd|_pw|secret|token|credential|key|auth|_salt|mnemonic|phrase/i;
const JOINTS = [
  // A list of settings: `name: DB_PASSWORD`, then `value: …`.
  /["']?[,\s]\s{0,40}["']?value["']? ?[:=] ?/,
  // An assignment, which may give a type, or a default. In Markdown the name may be bold or set as code.
  /(?:\\?["']|`|\*\*)?\]?(?:: ?&?\w{1,10}(?= ?= ))?[ \t]{0,40}(?:=>|[:?]=|:-|[:=](?:\*\*(?= ))?|\|\||\?\?)[ \t]{0,40}/,
  /["'],\s{0,40}(?=["'])/,
  />/,
  /\((?=["'])/,
  // A flag, or the next column of a table.
  /(?: {1,2}|\t| {1,40}[|│] )(?=\S{3}|\\\n)/,
];
/** Made on first use, since most hooks never need it. */
let nameAndJoint: RegExp | undefined;

/** A quote before a space or a bracket closes the text that holds the name, as in `grep "password=" src`. */
const QUOTED = /(\\?["'`])(?![\s),;]|\1)((?:\\\\|\\(?=["'`]\w)["'`]|.)+?)\1/y;
/** A `;`, `&` or `,` is part of the value, unless a space or another `name=` follows it. */
const BARE =
  /(?:\\ |[^\s"'`,;&<]|<(?![/\s])|['"](?=\w{1,40}(?:\s|$))|[,;&](?![\s"'`&]|$|[a-z][\w.-]{0,40}(?: \w{1,20})?=)){3,}/iy;
/** A variable's bare value runs to the next space, whatever signs a generator put into it. */
const VARIABLE_VALUE = /(?!\$|\S{0,200}(?:&&|;[a-z]{2,20} ))[^\s"'`<>]{2,200}[^\s"'`<>,;&\\](?=\r?$| )/my;
const SHORT_WORD = /[a-z]{1,2}(?= [a-z]+ [a-z])/iy;
/** A line break, after YAML's sign for a block or a shell's backslash, and the start of a line that holds one value. */
const TO_NEXT_LINE =
  /(?:[|>][+-]?|\\)?[ \t]{0,8}\r?\n(?:\r?\n)?(?:```\n)?[+-]?[ \t]{0,40}(?=(?:(["'`])[^\n]{1,500}?\1[,;)]{0,2}|(?![\w.-]{1,60}=[^=\n]|[A-Z_\d]{1,60}=$)[^\s#]\S{3,500}(?<![:{]))[ \t\r\\]{0,8}$)/my;
/** The lines of a YAML block that are indented as far as its first. */
const BLOCK = /(?<lead>[|>][+-]?\r?\n(?<indent>[+-]?[ \t]{1,40}))\S.*(?:\r?\n\k<indent>.*){0,200}/y;
/** The further words of a passphrase, up to the end of its line or a comment. */
const MORE_WORDS = /[,;]?(?: [^\s"'`=|&/(){}<>#-][^\s"'`=|/(){}<>]{0,40}){1,12}(?=[ \t\r]{0,8}$| #)/my;
const PROGRAM =
  /^;? (?:npm|npx|pnpm|yarn|bun|node|deno|python3?|pytest|uv|go|cargo|make|docker|psql|pg_\w+|mysql\w*|bundle|rails|php|java|mvn|gradle|dotnet|bash|sh)\b/;

interface Pair {
  name: string;
  joint: string;
  value: string;
  quoted: boolean;
  /** What stands on its line before the name, and after the value. */
  before: string;
  after: string;
}

/** An argument such as `password=new_password`, a type, or any other expression. */
function isCode({ name, joint, value, before, after }: Pair): boolean {
  const isVariable = joint === "=" && !/[a-z]/.test(name);
  if (/^[a-z_][\w.:?]*[([<](?:$|[\w.,]*[)\]>]\W{0,2}$)/i.test(value)) return true;
  if (/^(?:process|os|env|settings|config|self|this)\./.test(value)) return true;
  if (isVariable) return false;
  if (/^[a-z_][\w.:?]*[([][\w.,:=$*+()[\]{}-]*$|^[a-z_]+(?:\??\.[a-z_]+)+\W{0,2}$/i.test(value)) return true;
  if (!/^[a-z_]+[)}\]]*$/i.test(value)) return false;
  const repeatsName = /^[a-z_]|_/.test(value) && wordsOfName(value).includes(wordsOfName(name).at(-1) ?? "");
  const isInCode = /[({]|\b(?:const|let|var) |(?:self|this)\.$/.test(before) || /^(?:[,;]\s*$| [=|?{])/.test(after);
  // A variable with a name this long would most likely have a second word.
  return (
    repeatsName || (isInCode && !/^[a-z]{9,}\W?$/.test(value)) || /[)\]]$|[a-z](?:Str|String|Type|Field)$/.test(value)
  );
}

function isSecret(pair: Pair): boolean {
  const { name, joint, value, quoted, before } = pair;
  const isFlag = /^-(?:-|\w+pass$)/.test(name);
  // `define("DB_PASSWORD", "…")` assigns, unless it only lists another name.
  const isPair = /^["'],/.test(joint) && /\( ?["']$/.test(before) && !/^[A-Z]+_[A-Z_]+$/.test(value);
  const isCall =
    (isPair && (!/[a-z]/.test(name) || /\b(?:put|set|add)\w*\(/.test(before))) ||
    (joint === "(" && /^(?:set|with)[A-Z_]/.test(name));
  const isDeclared =
    joint === " " &&
    (/\b(?:ENV|ARG|setx|setenv|set -\w+|config(?:ure)? set) \S*$/.test(before) || name === "requirepass");
  const isElement = joint === ">" && before.endsWith("<");
  const isDefault = quoted && /\|\||\?\?/.test(joint);
  const assigns = /[:=]/.test(joint) || isDefault || isElement || isCall || isDeclared;
  const isSetting =
    isFlag || (assigns && !/[a-z]/.test(name) && name + joint !== "PASS: ") || (before.endsWith(";") && joint === "=");
  const { sense, isLast = true } = senseOf(name, isSetting) ?? {};
  // Shell variables are written in one case, so `$ummerPass` is no reference to one.
  const isMixedCase = joint === "=" && isSetting && /^\$[a-z]+[A-Z]\w*$/.test(value);
  if (!sense || (isStandIn(value) && !isMixedCase) || (!quoted && !isFlag && isCode(pair))) return false;
  const isLiteral = quoted || isSetting || joint === "=" || isElement;
  const isGenerated = (length: number): boolean => value.length >= length && !/\s/.test(value) && looksGenerated(value);
  if (!assigns && !isFlag) {
    if (sense === "password" && isLast && quoted && /^[A-Z]+ +$/.test(name + joint)) return true;
    const isTelling = sense !== "key" && isLast && !/^(?:auth|pass)$/i.test(name);
    return isTelling && /^[\w+/=-]+$/.test(value) && isGenerated(16);
  }
  // A place in a file of that name, or in a test of that name.
  if (before.endsWith("/") && !isLiteral) return false;
  if (!isLast && (/^\d{1,5}$|\s/.test(value) || /^test/i.test(name))) return isGenerated(16) && /\d/.test(value);
  if (sense === "key") return /^[\w+/=-]+$/.test(value) && name !== "PASS" && isGenerated(16);
  if (sense === "ambiguous") return isGenerated(8) || (/_(?:pass|pwd?)$/.test(name) && /^[a-z]{6,}$/i.test(value));
  if (sense === "secret") return isGenerated(8) || ((isLiteral || !pair.after) && /^(?!\d+$|id=)\S{8,}$/.test(value));
  // A label, a message about a password, or a usage line.
  return !/^(?:PASSWORD|Password:?)$/.test(value) && !(/\s/.test(value) && /password/i.test(value));
}

/** The whole of a name, given where its last part starts. */
function nameStart(text: string, index: number): number {
  let start = index;
  while (index - start < MOST_NAME_CHARACTERS && /[\w-]/.test(text.charAt(start - 1))) start--;
  // A diff's minus is no part of it.
  return text[start] === "-" && text[start + 1] !== "-" && text[start - 1] !== " " ? start + 1 : start;
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

/** Where the value that follows a joint starts and ends, without its quotes. */
function findValue(text: string, index: number, isVariable: boolean): { from: number; to: number; quoted: boolean } {
  const block = matchAt(BLOCK, text, index);
  if (block) return { from: index + (block.groups?.lead?.length ?? 0), to: index + block[0].length, quoted: true };
  const from = index + (matchAt(TO_NEXT_LINE, text, index)?.[0].length ?? 0);
  const [, quote = "", inner] = matchAt(QUOTED, text, from) ?? [];
  if (inner) return { from: from + quote.length, to: from + quote.length + inner.length, quoted: true };
  const bare =
    (isVariable && (matchAt(VARIABLE_VALUE, text, from) ?? matchAt(SHORT_WORD, text, from))) ||
    matchAt(BARE, text, from);
  return { from, to: from + (bare?.[0].length ?? 0), quoted: false };
}

/** A setting on a line of its own goes on to the end of that line. */
function furtherWords(text: string, to: number, { name, joint, before }: Pair, isCommand: boolean): string {
  const isOwnLine = /^[\s\d→+-]*(?:export |[\w.]+\.)?$/.test(before) && /[:=]/.test(joint);
  const more = isOwnLine && senseOf(name, true)?.sense !== "ambiguous" && matchAt(MORE_WORDS, text, to)?.[0];
  // To a shell, what follows `NAME=value` is the program.
  return more && !(joint === "=" && (isCommand || PROGRAM.test(more))) ? more : "";
}

/** A passphrase may start with any word, such as "my" or "correct". A message about a password has more such words. */
function isPassphrase({ name, joint, value }: Pair, more: string): boolean {
  if (!more || !/^[a-z]+$/i.test(value) || senseOf(name, true)?.sense !== "password") return false;
  const words = more.trim().split(" ");
  if (joint === "=" && !/[a-z]/.test(name)) return true;
  return words.length > 2 && words.every((word) => /^[a-z]+$/.test(word) && !isStandIn(word));
}

/** The end of a secret that has no quotes, before the brackets that close what it stands in. */
function endOfBare(to: number, value: string): number {
  return /[({]/.test(value) ? to : to - (/[)}]{1,4}$/.exec(value.slice(-4))?.[0].length ?? 0);
}

export function withoutNamedSecrets(text: string, isCommand: boolean): string {
  const first = text.search(CUE);
  if (first < 0) return text;
  nameAndJoint ??= new RegExp(`((?:${CUE.source})[\\w-]{0,40})(${JOINTS.map(({ source }) => source).join("|")})`, "gi");
  nameAndJoint.lastIndex = first;
  let kept = "";
  let keptTo = 0;
  for (let found = nameAndJoint.exec(text); found; found = nameAndJoint.exec(text)) {
    const [, tail = "", joint = ""] = found;
    const start = nameStart(text, found.index);
    const name = text.slice(start, found.index + tail.length);
    if (!senseOf(name, true)) continue;
    const isVariable = joint === "=" && !/[a-z]/.test(name) && !/[?&;,]/.test(text.charAt(start - 1));
    const { from, to, quoted } = findValue(text, nameAndJoint.lastIndex, isVariable);
    if (from === to) continue;
    const before = text.slice(Math.max(0, start - MOST_NAME_CHARACTERS), start).replace(/^[\s\S]*\n/, "");
    const [after = ""] = text.slice(to, to + 4).split(/\r?\n/);
    const pair = { name, joint, value: text.slice(from, to), quoted, before, after };
    const more = quoted ? "" : furtherWords(text, to, pair, isCommand);
    if (isSecret(pair) || isPassphrase(pair, more)) {
      kept += text.slice(keptTo, from) + MARK;
      keptTo = quoted || more ? to + more.length : endOfBare(to, pair.value);
      nameAndJoint.lastIndex = Math.max(to, keptTo);
    } else if (!quoted) {
      // Reading a long value again for each name in it would take quadratic time.
      nameAndJoint.lastIndex = Math.max(from, to - MOST_NAME_CHARACTERS);
    }
  }
  return kept + text.slice(keptTo);
}
