import { MARK } from "./mark.ts";
import { isStandIn, looksGenerated } from "./values.ts";

// A secret with no shape of its own is known by the name before it. Source code and error messages use the same
// names for expressions and words, so the name, what joins it to the value, and the value all have a say.

const MOST_NAME_CHARACTERS = 60;
const CUE = /pass|pwd|_pw|secret|token|credential|key|auth|_salt/i;
const JOINTS = [
  // A list of settings: `name: DB_PASSWORD`, then `value: …`.
  /["']?[,\s]\s{0,40}["']?value["']? ?[:=] ?/,
  // An assignment, which may give a type, or a default.
  /\\?["']?\]?(?:: ?&?\w{1,10}(?= ?= ))?[ \t]{0,40}(?:=>|[:?]=|:-|[:=]|\|\||\?\?)[ \t]{0,40}/,
  /["'], ?(?=["'])/,
  />/,
  // A flag, or the next column of a table.
  /(?: {1,2}|\t| {1,40}[|│] )(?=\S{3})/,
];
/** Made on first use, since most hooks never need it. */
let nameAndJoint: RegExp | undefined;
/** A quote before a space or a bracket closes the text that holds the name, as in `grep "password=" src`. */
const VALUE = /(\\?["'`])(?![\s),;]|\1)(.+?)\1|[^\s"'`,;&<>]{3,}/y;

/** In an environment file, a bare value runs to the end of its line, whatever signs a generator put into it. */
const VARIABLE_VALUE = /(?!\$)[^\s"'`<>]{2,200}[^\s"'`<>,;&](?=\r?$)/my;

/** Words that follow a name without changing what it names, as in `SECRET_KEY_BASE`. */
const QUALIFIERS =
  /(?:_?\d{1,2}|_(?:v|prod|production|dev|staging|test|live|local|old|new|base|b|hex|data|value)){1,3}$/;
const OTHER_KEY = /(?:^|(?:^|_)(?:cache|primary|foreign|sort|partition|public|pub|object|idempotency)_)key$/;

/** A password can be anything, a secret is long, and what may be either a secret or not must look generated. */
type Sense = "password" | "secret" | "ambiguous" | "key";

function senseOf(name: string, isSetting: boolean): Sense | undefined {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])|-/g, "_")
    .toLowerCase()
    .replace(QUALIFIERS, "");
  if (/(?:pass(?:word|wd|phrase)|(?:store|key|ssh)pass)$/.test(words)) return "password";
  if (/(?:^|_)(?:pass|pwd?)$/.test(words)) return isSetting ? "password" : words === "pass" ? "key" : "ambiguous";
  if (/(?:secret|(?:api|access|account|private|secret|signing|encryption)_?key)$/.test(words)) return "secret";
  if (/(?:token|credentials?|(?:^|_)auth|_salt)$/.test(words)) return isSetting ? "secret" : "ambiguous";
  if (words.endsWith("_key") && !OTHER_KEY.test(words)) return isSetting ? "secret" : "key";
  return undefined;
}

interface Pair {
  name: string;
  joint: string;
  value: string;
  quoted: boolean;
  /** The characters on either side. */
  before: string;
  after: string;
}

/** An argument such as `password=password`, or any other expression. */
function isCode({ joint, value, after }: Pair): boolean {
  if (/^[\w.:?]+[([]|^[a-z_]+(?:\??\.[a-z_]+)+\W{0,2}$/i.test(value)) return true;
  return /^[a-z_]+[)}\]]*$/i.test(value) && (joint.includes(" =") || after === "," || /\W$/.test(value));
}

function isSecret(pair: Pair): boolean {
  const { name, joint, value, quoted, before } = pair;
  const isFlag = /^-(?:-|\w+pass$)/.test(name);
  const assigns = /[:=]/.test(joint) || (joint === ">" && before === "<");
  // A variable of the environment, a flag or a part of a connection string, where a bare word is a value.
  const isSetting = isFlag || (assigns && !/[a-z]/.test(name) && name + joint !== "PASS: ") || before + joint === ";=";
  const sense = senseOf(name, isSetting);
  if (!sense || isStandIn(value) || (!quoted && isCode(pair))) return false;
  const isLiteral = quoted || isSetting || joint === "=" || joint === ">";
  const isGenerated = (length: number): boolean => value.length >= length && !/\s/.test(value) && looksGenerated(value);
  if (!assigns && !isFlag) {
    if (sense === "password" && quoted && /^[A-Z]+ +$/.test(name + joint)) return true;
    return sense !== "key" && !/^(?:auth|pass)$/i.test(name) && /^[\w+/=-]+$/.test(value) && isGenerated(16);
  }
  if (sense === "key") return /^[\w+/=-]+$/.test(value) && name !== "PASS" && isGenerated(16);
  if (sense === "ambiguous") return isGenerated(8);
  if (sense === "secret") return isGenerated(8) || (isLiteral && /^(?!\d+$|id=)\S{8,}$/.test(value));
  // A label, a message about a password, a usage line, or a place in a file of that name.
  if (/^(?:PASSWORD|Password:?)$/.test(value) || (/\s/.test(value) && /password/i.test(value))) return false;
  return isLiteral || (before !== "/" && /[^a-z_]/i.test(value.replace(/[.:)]$/, "")));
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

export function withoutNamedSecrets(text: string): string {
  const first = text.search(CUE);
  if (first < 0) return text;
  nameAndJoint ??= new RegExp(`((?:${CUE.source})[\\w-]{0,24})(${JOINTS.map(({ source }) => source).join("|")})`, "gi");
  nameAndJoint.lastIndex = first;
  let kept = "";
  let from = 0;
  for (let found = nameAndJoint.exec(text); found; found = nameAndJoint.exec(text)) {
    const [, tail = "", joint = ""] = found;
    const start = nameStart(text, found.index);
    const name = text.slice(start, found.index + tail.length);
    if (!senseOf(name, true)) continue;
    const isVariable = joint === "=" && !/[a-z]/.test(name) && !/[?&;,]/.test(text.charAt(start - 1));
    const match =
      (isVariable && matchAt(VARIABLE_VALUE, text, nameAndJoint.lastIndex)) ||
      matchAt(VALUE, text, nameAndJoint.lastIndex);
    if (!match) continue;
    const [whole, quote = "", value = whole] = match;
    const end = match.index + whole.length;
    if (
      isSecret({ name, joint, value, quoted: quote !== "", before: text.charAt(start - 1), after: text.charAt(end) })
    ) {
      kept += `${text.slice(from, match.index)}${quote}${MARK}${quote}`;
      from = end - (/[)}]{1,4}$/.exec(whole.slice(-4))?.[0].length ?? 0);
      nameAndJoint.lastIndex = end;
    } else if (!quote) {
      // Reading a long value again for each name in it would take quadratic time.
      nameAndJoint.lastIndex = Math.max(match.index, end - MOST_NAME_CHARACTERS);
    }
  }
  return kept + text.slice(from);
}
