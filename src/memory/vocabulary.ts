// The general vocabulary of software work. It lets a search cross a paraphrase with no model, inside a hook.

/** Each group holds words that developers use for one another. The index stems them, so one form of each is enough. */
const GROUPS = `
delete remove drop purge erase wipe destroy prune discard|add create introduce insert new|change modify edit alter update touch
rename name call|fix repair patch resolve|start launch boot startup spin|stop halt shutdown terminate kill|restart reboot reload
deploy ship release rollout publish promote|rollback revert undo restore|upgrade bump update|install setup bootstrap provision
build compile bundle|run execute invoke|test spec suite|mock stub fake double|fixture seed sample|flaky intermittent unstable nondeterministic
lint linter eslint ruff|format formatter prettier style|check verify validate validation|ci pipeline workflow|e2e browser playwright cypress
bug defect issue problem|error exception failure fail crash throw|slow latency performance sluggish speed fast|hang stall stuck freeze block
timeout deadline|retry backoff redeliver resend attempt|limit cap maximum max quota ceiling|throttle ratelimit 429|minimum min least
expire expiry expiration ttl lifetime valid|keep retain retention kept preserve|cache memoize stale|invalidate evict bust flush clear
database db sql postgres postgresql mysql sqlite|table relation|column field attribute property|row record entry|query select lookup
migration migrate schema ddl|index indices|transaction atomic|replica standby follower|backup snapshot dump|lock mutex deadlock
duplicate twice double dedupe deduplicate idempotent idempotency repeat|concurrent parallel simultaneous race|order sort sequence
queue broker kafka rabbitmq sqs|job task worker background|cron schedule nightly periodic daily|batch bulk chunk|event message
consumer subscriber listener handler|producer publisher emit|webhook callback|email mail smtp|notification notify push alert|sms text
api endpoint route|request call|response reply|client sdk|server backend service|frontend ui web client|page screen view
paginate pagination cursor offset paging|payload body|url link address uri|domain hostname host dns|proxy gateway nginx|cdn edge
auth authentication authenticate login signin sso oauth|logout signout|signup register registration onboarding|password credential
permission authorization authorize role access privilege rbac|secret credential key vault|token jwt|session cookie|encrypt encryption cipher
hash digest checksum|certificate cert tls ssl https|sanitize escape xss|pii personal sensitive private gdpr|redact mask scrub anonymize
user customer account member|tenant organization org workspace|admin staff operator backoffice|team owner maintainer
payment charge billing pay stripe|money currency amount price cent|refund reimburse|invoice bill receipt|cart basket|tax vat|discount coupon promo
subscription plan|stock inventory|shipping delivery shipment|product item catalog|decimal float fraction round|integer int whole
date time timestamp datetime|timezone utc zone|translate translation i18n locale localization language|accessibility a11y aria
image picture photo thumbnail avatar|upload attachment|download export|file document|folder directory dir|storage bucket s3 blob|size large big huge
log logging logger print|metric monitoring dashboard telemetry|trace tracing span|alert alarm pager oncall|incident outage downtime
config configuration setting option|env environment variable|flag toggle switch|prod production live|staging preview preprod|local dev development laptop
container docker|kubernetes k8s cluster pod helm|infrastructure infra terraform|region datacenter|scale autoscale|memory ram oom heap|disk volume
dependency package library module dep|version semver|pin lock fix|lockfile lock|generate codegen autogenerate regenerate|vendor thirdparty external
repository repo codebase|branch trunk main master|pr pull review|merge squash rebase|commit changeset|changelog notes|docs documentation readme
function method helper|component widget|style css stylesheet tailwind|color colour theme palette|modal dialog popup|form input|state store redux
type typing typescript|null undefined nil none empty missing|id identifier uuid|string text|list array|enum constant|comment docstring
search find lookup|store save persist write|read load fetch get|send post dispatch deliver|receive incoming inbound|show display render|hide conceal
allow permit enable|forbid ban prohibit disallow disable|require need mandatory|deprecated legacy old obsolete|manual hand|automatic auto
analytics tracking|warehouse bigquery snowflake|etl ingest ingestion import sync|backfill reprocess replay|report statement|csv spreadsheet excel
mobile ios android phone|mac macos|short brief concise terse|explain describe summary summarize|ask confirm approval approve|websocket socket realtime`;

/** Words that nearly any request holds, so that sharing one with a record means little. */
const EVERYDAY = `
add new create make change update fix remove use using used run running write get set put need want help look see check try work
working works file files code function test tests error bug issue problem project app thing things way instead also still already like
good better right wrong first last next one two show find go keep move take give implement support handle case small simple always never`;

export const stem = (word: string): string =>
  word
    .replace(/(?:ing|ed|es|s|e)$/, "")
    .replace(/(.)\1$/, "$1")
    .replace(/i$/, "y");

let everydayWords: Set<string> | undefined;

/** Other words for the same thing. */
export function synonymsOf(word: string): string[] {
  const root = stem(word);
  // Searching the text is far cheaper, for the few words of one query, than building a table from it.
  const groups = GROUPS.split(/[|\n]/)
    .filter((group) => group.includes(root.replace(/y$/, "")))
    .map((group) => group.split(" "));
  return [...new Set(groups.filter((group) => group.some((other) => stem(other) === root)).flat())];
}

export function isEveryday(word: string): boolean {
  everydayWords ??= new Set(EVERYDAY.split(/\s/));
  return everydayWords.has(word);
}
