const MARK = "[redacted]";

/** Tokens that announce themselves by a prefix, however low their entropy. */
const PREFIXED = [
  /sk-(?:ant-|proj-|or-)?[\w-]{20,}/,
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
  /lin_api_\w{30,}/,
  /hv[sb]\.[\w-]{20,}/,
  /dapi[a-f0-9]{32}/,
  /SK[a-f0-9]{32}\b/,
  /AGE-SECRET-KEY-1\w{40,}/,
  /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
  /\d{8,10}:AA[\w-]{30,}/,
];
const PREFIXED_TOKEN = new RegExp(`(?<![\\w-])(?:${PREFIXED.map((pattern) => pattern.source).join("|")})[\\w-]*`, "g");

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|[_-]pass|[_-]pwd|secret|token|credentials?|(?:api|access|account|private|secret|signing|encryption)[_-]?key|_key(?==)|_auth)/
    .source;
const ASSIGNMENT = new RegExp(
  `(${SECRET_NAME}\\\\?["']?[ \\t]{0,4}(?:=>|:=|[:=])[ \\t]{0,4}|--(?:password|token|secret|api-key) )` +
    `(?:(\\\\?["'])([^\\n]{1,300}?)\\2|([^\\s"'\`,;&<>]{3,}))`,
  "gi",
);

/** In source code and error messages, what follows a secret's name is usually an expression or a word. */
function looksLikeSecret(name: string, value: string, quoted: boolean): boolean {
  if (value.startsWith(MARK) || /^[$<{%([=]|^\*+$/.test(value)) return false;
  const isPassword = /pass|pwd/i.test(name);
  if (quoted) return isPassword || (value.length >= 8 && !/\s/.test(value));
  if (/^(?:true|false|null|none|undefined|string|str|bool|boolean|number|int|required)\W?$/i.test(value)) return false;
  if (/^[\w.]+[([]|^[a-z_]+(?:\.[a-z_]+)+\W?$/i.test(value)) return false;
  const isSetting = /\S=$|^--/.test(name);
  return isPassword ? isSetting || /[^a-z]/i.test(value) : value.length >= 8 && (isSetting || /\d/.test(value));
}

/** Each rule runs only on text that holds its cue, since most text holds no secret. */
const RULES: { cue: RegExp; apply: (text: string) => string }[] = [
  {
    cue: /PRIVATE KEY/,
    apply: (text) =>
      text
        .replace(/-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,6}-----[\s\S]*?(?:-----END [A-Z ]{1,50}-----|$)/g, MARK)
        // Output that was cut can hold a key's end without its beginning.
        .replace(/^[+-]?[A-Za-z0-9+/=]{40,}\r?$/gm, MARK),
  },
  { cue: /\w{10}|-\w{5}/, apply: (text) => text.replace(PREFIXED_TOKEN, MARK) },
  {
    cue: /:\/\//,
    apply: (text) =>
      text
        .replace(/(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}@/g, `$1${MARK}@`)
        .replace(/(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]+/g, `$1${MARK}`)
        .replace(/([?&](?:sig|signature|x-amz-signature|key)=)[\w%+/=-]{16,}/gi, `$1${MARK}`),
  },
  {
    cue: /bearer |authorization|cookie:/i,
    apply: (text) =>
      text
        .replace(/(authorization["']?: ?["']?(?:basic|bearer|token) )[\w.~+/=-]{6,}/gi, `$1${MARK}`)
        .replace(/(\bbearer )(?![a-z]{1,20}\b[^\w.-])[\w.~+/=-]{16,}/gi, `$1${MARK}`)
        .replace(/(\bcookie: ?[\w.-]{1,60}=)[^\n"']+/gi, `$1${MARK}`),
  },
  {
    cue: /curl |mysql|sshpass /,
    apply: (text) =>
      text
        .replace(/( (?:-u|--user) ["']?[\w.@-]{1,60}:)(?![$\d]+\b)[^\s"'$]+/g, `$1${MARK}`)
        .replace(/(\bmysql\w{0,5} [^\n]{0,120}?(?<= )-p|\bsshpass -p ?)[^\s$]+/g, `$1${MARK}`),
  },
  {
    cue: / is /,
    apply: (text) =>
      text.replace(/(\b(?:password|passphrase|token|api key) is ["'`]?)(?=[^\s\d]{0,40}\d)[^\s"'`]{6,}/gi, `$1${MARK}`),
  },
  {
    cue: /pass|pwd|secret|token|key|credential|_auth/i,
    apply: (text) =>
      text.replace(ASSIGNMENT, (whole, name: string, quote = "", quoted?: string, bare?: string) =>
        looksLikeSecret(name, quoted ?? bare ?? "", quote !== "") ? `${name}${quote}${MARK}${quote}` : whole,
      ),
  },
];

const MOST_PASSES = 4;

/** Replaces secrets with a mark. Hashes, UUIDs and prose are kept. */
export function redact(text: string): string {
  let redacted = text;
  // Taking one secret out can uncover the start of the next.
  for (let pass = 0, before = ""; pass < MOST_PASSES && redacted !== before; pass++) {
    before = redacted;
    for (const { cue, apply } of RULES) if (cue.test(redacted)) redacted = apply(redacted);
  }
  return redacted;
}
