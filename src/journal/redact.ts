import { oneLine } from "../project/text.ts";
import { withoutSecretManifests } from "./secrets/files.ts";
import { MARK } from "./secrets/mark.ts";
import { withoutNamedSecrets } from "./secrets/named.ts";
import { withoutPrefixedTokens } from "./secrets/prefixed.ts";
import { withoutPrivateKeys } from "./secrets/private-keys.ts";
import { withoutSpokenSecrets } from "./secrets/spoken.ts";
import { isStandIn } from "./secrets/values.ts";

/** Each pattern captures what leads up to a secret, and then the secret. They run only on text that holds the cue. */
const PLACES: { cue: RegExp; patterns: RegExp[] }[] = [
  {
    cue: /:\/\//,
    patterns: [
      // After a colon, digits and a slash are a port and a path.
      /(:\/\/[^\s:/@]{0,100}:)(?!\d{1,5}[/?"',]|\$\{)([^\s/]{1,200}|[\w+/=#!?*^-]{1,200})(?=@)/g,
      /(:\/\/)((?=[a-z]{0,40}\d)\w{20,200})(?=(?::|:x-oauth-basic)?@)/gi,
      /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]+)/g,
      /([?&](?:sig|signature|x-amz-signature|key)=)([\w%+/=-]{16,})/gi,
    ],
  },
  {
    cue: /bearer |authorization|cookie:/i,
    patterns: [
      /(authorization["']?: ?["']?(?:basic|bearer|token|apikey|bot) )(?!your)([\w.~+/=-]{6,})/gi,
      /(\bbearer )(?!your|[a-z]{1,20}\b[^\w.-])([\w.~+/=-]{16,})/gi,
      /(authorization["']?: ?["']?)((?=[a-z]{0,40}\d)[\w+/=-]{20,})/gi,
      /(\bcookie: ?[\w.-]{1,60}=)([^\n"']+)/gi,
    ],
  },
  {
    cue: /curl |mysql|sshpass |ssh-keygen |redis-cli |login |secret set |openssl |mongo|sqlcmd |sudo -S|chpasswd|SecureString|htpasswd |zip /,
    patterns: [
      /( (?:-u ?|--user )["']?[\w.@-]{1,60}:)(?![$\d]+\b)([^\s"'$]+)/g,
      /( -u ["']?)(\w{20,200})(?=:["' ])/g,
      /(\b(?:mysql\w{0,5} [^\n;&|]{0,120}?(?<= )-p|sshpass -p ?|ssh-keygen [^\n;&|]{0,120}?(?<= )-[NP] )["']?)([^\s"']+)/g,
      /(\b(?:redis-cli [^\n;&|]{0,120}?(?<= )-a|(?:(?:docker|podman|az|registry) login|mongo(?:sh|dump|restore)) [^\n;&|]{0,120}?(?<= )-p) ["']?)([^\s"']+)/g,
      /(\bhtpasswd -\w{0,5}b\w{0,5} (?:[^\s;&|>]{1,200} ){1,2}["']?)([^\s"';&|>]+)(?=["']?(?:$|\n| ?[;&|>]))/g,
      /(\b(?:sqlcmd|zip|unzip) [^\n;&|]{0,120}?(?<= )-P ?["']?|ConvertTo-SecureString (?:-String )?["'])([^\s"']+)/g,
      /(\bcurl [^\n;|]{0,200}?(?<= )(?:-b|--cookie) ["']?[\w.-]{1,60}=)([^\s"']+)/g,
      /(\blogin \S{1,100}\s{1,20}password )((?=[^\s\d]{0,40}\d)\S+)/g,
      /(\bsecret set \w{1,60} (?:--body|-b) ["']?| -pass(?:in|out)? pass:)([^\s"']+)/g,
      /(\becho ["']?)([^\s"']{1,200})(?=["']? ?\|[^\n|]{0,120}(?:--password-stdin|--with-token|sudo -S|chpasswd))/g,
    ],
  },
  {
    cue: /(?:password|identified by) '/i,
    patterns: [/((?:\b(?:user|role) \S{1,80} (?:[a-z]{1,12} ){0,4}password|identified by) ')([^\s']+)/gi],
  },
  {
    // A database's address without a scheme, as Go's and Oracle's drivers take it.
    cue: /@(?:tcp6?|unix)?\(|@[\w.-]{1,100}:\d|sqlplus |jdbc:oracle/,
    patterns: [
      /((?<![\w.:/-])[\w.-]{1,60}:)(?!\/\/)([^\s"'`]{1,200})(?=@(?:(?:tcp6?|unix)?\([\w/[]|[\w.-]{1,100}:\d{2,5}\/))/g,
      /(\b(?:sqlplus (?:-\w+ )?|jdbc:oracle:\w{1,8}:)\w{1,60}\/)([^\s@]{1,200})/g,
    ],
  },
  {
    // The lines of `.pgpass` and `.netrc`, a Kubernetes Secret that is made on the command line, and a login in code.
    cue: /:(?:[56]432|\*):|\bmachine |--from-literal|auth ?= ?\(|Auth\(/,
    patterns: [
      /((?:auth ?= ?|Auth)\(["'][^"'\n]{1,100}["'], ?["'])([^"'\n]+)/g,
      /((?<![\w.*-])[\w.*-]{1,100}:(?:[56]432|\*):[a-z_*][\w-]{0,60}:[a-z_*][\w.@-]{0,60}:)([^\s"']+)/gi,
      /(\bmachine \S{1,100}\s{1,20}(?:login \S{1,100}\s{1,20})?password )(\S+)/g,
      /(--from-literal[= ]["']?[\w.-]{1,100}=["']?)([^\s"']+)/g,
    ],
  },
];

function withoutPlacedSecrets(text: string): string {
  const hide = (whole: string, lead: string, value: string): string => (isStandIn(value) ? whole : lead + MARK);
  let redacted = text;
  for (const { cue, patterns } of PLACES) {
    if (cue.test(redacted)) for (const pattern of patterns) redacted = redacted.replace(pattern, hide);
  }
  return redacted;
}

const MOST_PASSES = 4;

/** Replaces secrets with a mark. Hashes, UUIDs, code and prose are kept. */
export function redact(text: string, { isCommand = false } = {}): string {
  let redacted = withoutSecretManifests(text);
  // Taking one secret out can uncover the start of the next.
  for (let pass = 0, before = ""; pass < MOST_PASSES && redacted !== before; pass++) {
    before = redacted;
    redacted = withoutPlacedSecrets(withoutPrefixedTokens(withoutPrivateKeys(redacted)));
    redacted = withoutSpokenSecrets(withoutNamedSecrets(redacted, isCommand));
  }
  return redacted;
}

/** What to tell someone who asked to keep these texts, if a part of them is not kept. */
export function redactionNotice(...texts: unknown[]): string | undefined {
  const changed = texts.flat().find((text): text is string => typeof text === "string" && redact(text) !== text);
  if (changed === undefined) return undefined;
  const kept = redact(changed);
  const excerpt = oneLine(kept.slice(Math.max(0, kept.indexOf(MARK) - 60)), 100);
  return `What looked like a secret was left out: "${excerpt}". If it is none, say it in other words.`;
}
