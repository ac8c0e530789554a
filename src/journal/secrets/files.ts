import { MARK } from "./mark.ts";

// Everything in a secrets file is secret, whatever it is called there. So none of it is kept, however it was seen.

const NAMES = [
  /\.env(?:rc|[._-][\w.*-]*|\*)?|(?!(?:process|meta|import\.meta)\.)[\w-]+\.env|\.dev\.vars/,
  /\.pgpass|pgpass\.conf|[._]netrc|\.npmrc|\.pypirc|\.my\.cnf|\.htpasswd|\.git-credentials|\.s3cfg|\.vault[-_](?:token|pass\w*)/,
  /id_(?:rsa|dsa|ecdsa|ed25519)|[\w.-]+\.(?:pem|key|p12|pfx|jks|tfvars|tfstate|secrets?)|\.secrets?|kubeconfig/,
  /(?:[\w.-]*[._-])?(?:secrets?|credentials|service[-_]?account)(?:[._-][\w.-]*)?\.(?:ya?ml|json|toml|ini|properties|txt)/,
  /\.aws\/credentials|\.kube\/config|\.docker\/config\.json|gh\/hosts\.yml|(?:run\/|\.)secrets\/[\w.*-]+/,
];
const FILE = `(?:${NAMES.map(({ source }) => source).join("|")})`;
/** The patterns take a while to compile, and this rules out most text. */
const CUE =
  /\.env|\.dev\.|pgpass|netrc|\.(?:npmrc|pypirc|my\.|htpass|s3|vault|pem|key|p12|pfx|jks|tf|docker)|id_|secret|credentials|account|kube|hosts\.yml/i;

let fileInText: RegExp | undefined;

/** Whether a path, or any word of a command, is that of a secrets file. */
export function namesSecretsFile(text: string): boolean {
  if (!CUE.test(text)) return false;
  fileInText ??= new RegExp(`(?<![^\\s"'/=<>:(])${FILE}(?![^\\s"';|&)<>])`, "i");
  return fileInText.test(text.replaceAll("\\", "/"));
}

/** The pipelines of a command line. This is looser than a shell's parser, so it also sees into `ssh host "cat .env"`. */
const PIPELINE = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|\$\([^()]*\)|[^;&|\n]|\|(?!\|)|(?<=>)&)+/g;
const PRINTER =
  /(?<![\w.-])(?:cat|bat|tac|nl|head|tail|less|more|type|gc|get-content|select-string|[ef]?grep|rg|sed|awk|cut|sort|tr|diff|show|jq|yq|strings|base64|xxd|od)\s(?!(?:-\w+ )*-(?:[a-zA-Z]*q|[cl] (?!\d)))/i;
const SECRET_STORE =
  /\b(?:(?:kubectl|oc) .{0,100}\bsecrets?\b.{0,200}(?:-o|--output|--template)|vault (?:kv get|read)|op read|gh auth token|get-secret-value|secrets versions access|print-access-token|keyvault secret show|sops (?:-d|--decrypt|decrypt)|find-\w+-password)/;
const REDIRECT = /(?:(?<![\d&])>>?|\btee(?: -a)?|\b(?:Set|Add)-Content|\bOut-File) ?(\S+)/gi;
const EDITS_IN_PLACE = /\b(?:sed|perl) (?:-\w+ )*-p?i/;

const targetsOf = (pipeline: string): string[] => [...pipeline.matchAll(REDIRECT)].map(([, target = ""]) => target);

function printsSecrets(pipeline: string): boolean {
  // `export $(cat .env)` hands the text to the shell.
  const shown = /^\s*(?:echo|printf)\b/.test(pipeline) ? pipeline : pipeline.replace(/\$\([^()]*\)/g, "");
  if (/\btee\b/.test(shown) && targetsOf(shown).some(namesSecretsFile)) return true;
  if (EDITS_IN_PLACE.test(shown) || /(?<![\d&])>>? ?[\w.~/$-]+\s*(?:<<.*)?$/.test(shown)) return false;
  const printer = shown.search(PRINTER);
  // A filter after `node --env-file .env test |` prints the test's output, and `.key` may be a field of JSON.
  const isFilter = printer > 0 && /\|\s*(?:xargs )?$/.test(shown.slice(0, printer)) && !/\bxargs\b/.test(shown);
  const operands = /\bfind\b|\bxargs\b/.test(shown) ? shown : shown.slice(printer);
  return (
    SECRET_STORE.test(shown) || (printer >= 0 && !isFilter && namesSecretsFile(operands.replace(/--exclude\S+/g, "")))
  );
}

/** What the shell or the printing program says of its own, such as `cat: .env: No such file or directory`. */
const COMPLAINT =
  /^(?:[\w/]{1,20}: .{0,200}(?:No such file or directory|Permission denied|not found)|Error from server .*)$/;
const SETTING = /^([\s\d→:+<>-]{0,20}(?:export |declare -x )?[A-Za-z_][\w.]{0,100}=).+/gm;

/** A command's output without what it shows of a secrets file. */
export function withoutPrintedSecrets(output: string, command: string): string {
  const isNamed = namesSecretsFile(command);
  if ((isNamed || SECRET_STORE.test(command)) && command.match(PIPELINE)?.some(printsSecrets)) {
    const lines = output.split("\n").map((line) => (COMPLAINT.test(line) ? line : line && MARK));
    return [...new Set(lines)].filter(Boolean).join("\n");
  }
  // Any program may print a file that it is given.
  const shown = isNamed ? output.replace(SETTING, `$1${MARK}`) : output;
  if (!CUE.test(shown)) return shown;
  // A search names the file on each line, and a diff above its lines.
  return shown
    .replace(/^([^\s:]{1,300}?)((?::\d+)?:|-\d+-)(?! |\d+:).+/gm, (line, path, joint) =>
      namesSecretsFile(path) ? path + joint + MARK : line,
    )
    .replace(/^(diff --git \S+ (\S+)\n)(?:(?!diff --git |commit )[^\n]+(?:\n|$))+/gm, (section, header, path) =>
      namesSecretsFile(path) ? `${header}${MARK}\n` : section,
    );
}

const HERE_DOCUMENT = /^(.*<<-? ?["']?(\w+)["']?.*\n)[\s\S]*?(?=\n\s*\2$|$(?![\s\S]))/gm;

/** A command without the text that it writes to a secrets file. */
export function withoutWrittenSecrets(command: string): string {
  if (!namesSecretsFile(command)) return command;
  const writes = (text: string): boolean => targetsOf(text).some(namesSecretsFile);
  // The names stay, since "it worked once DB_URL was set" is a lesson.
  const hide = (text: string): string => `'${/^(?:-\w )?["']?((?:export )?\w+=)/.exec(text)?.[1] ?? ""}${MARK}'`;
  return command
    .replace(HERE_DOCUMENT, (whole, opening) => (writes(opening) ? opening + MARK : whole))
    .replace(PIPELINE, (pipeline) => {
      if (EDITS_IN_PLACE.test(pipeline) && namesSecretsFile(pipeline)) {
        return pipeline.replace(/(?<= )(?:'s\W[^']*'|"s\W[^"]*"|s[/|#]\S+)/g, `'${MARK}'`);
      }
      const printed = /(?<=\b(?:echo|printf) |-Value )(?:"[^"]*"|'[^']*'|[^>|])+?(?= ?[>|]|$)/;
      return writes(pipeline) ? pipeline.replace(printed, hide) : pipeline;
    });
}

const MANIFEST = /\bkind\\?["']?: ?\\?["']?Secret\b/;

export function isSecretManifest(text: string): boolean {
  return MANIFEST.test(text);
}

/** Text without the data of the Kubernetes Secrets in it, be they YAML or JSON. */
export function withoutSecretManifests(text: string): string {
  if (!isSecretManifest(text)) return text;
  return text
    .replace(/^(([+-]? {0,40})(?:data|stringData):[ \t\r]*\n)(?:\2 .*(?:\n|$))+/gm, `$1$2  ${MARK}\n`)
    .replace(/(\b(?:data|stringData)\\?"?: ?\{)[^{}]*/g, `$1${MARK}`);
}
