// Made-up secrets, assembled at run time so that scanners do not take this file for a leak.
let serial = 0;
const filler = (length: number, alphabet = "Zq7Kx2Vm9Tb4") => `${++serial + 10}${alphabet.repeat(20)}`.slice(0, length);
const hex = (length: number) => filler(length, "a1b2c3d4e5f6");

const bare = (kind: string, secret: string) => ({ kind, secret, text: secret });
const within = (kind: string, template: string, secret = filler(18)) => ({
  kind,
  secret,
  text: template.replace("%", secret),
});
const pem = (label: string) => `-----BEGIN ${label}-----\n%\n-----END ${label}-----`;

export const SECRETS = [
  bare("an Anthropic key", `sk-ant-api03-${filler(40)}`),
  bare("an OpenAI key", `sk-proj-${filler(40)}`),
  bare("a low-entropy key", `sk-${"a".repeat(24)}`),
  bare("a Stripe key", `sk_live_${filler(24)}`),
  bare("a Stripe webhook secret", `whsec_${filler(32)}`),
  bare("a GitHub token", `ghp_${filler(36)}`),
  bare("a fine-grained GitHub token", `github_pat_${filler(60)}`),
  bare("a GitLab token", `glpat-${filler(20)}`),
  bare("an AWS key id", `AKIA${filler(16).toUpperCase()}`),
  bare("a Google key", `AIza${filler(35)}`),
  bare("a Google OAuth token", `ya29.${filler(40)}`),
  bare("a Slack token", `xoxb-${filler(30)}`),
  bare("an npm token", `npm_${filler(36)}`),
  bare("a PyPI token", `pypi-${filler(60)}`),
  bare("a Hugging Face token", `hf_${filler(34)}`),
  bare("a SendGrid key", `SG.${filler(22)}.${filler(43)}`),
  bare("a DigitalOcean token", `dop_v1_${hex(64)}`),
  bare("a Vault token", `hvs.${filler(28)}`),
  bare("a Telegram bot token", `123456789:AA${filler(33)}`),
  bare("a JWT", `eyJ${filler(20)}.eyJ${filler(30)}.${filler(30)}`),
  within("an AWS secret key", "aws_secret_access_key = %", filler(40)),
  within("an Azure account key", "AccountName=shop;AccountKey=%;", filler(60)),
  within("a URL password", "postgres://app:%@db.internal/shop"),
  within("a URL password with no user", "redis://:%@cache.internal"),
  within("a signed URL", "https://files.example.com/a?sig=%"),
  within("a Slack webhook", "https://hooks.slack.com/services/T000/B000/%"),
  within("a password variable", "DB_PASSWORD=%", "plainwordonly"),
  within("a quoted password", 'password: "%"', "correct horse battery"),
  within("a password in prose", "my password is %", "tr0ub4dor&3x"),
  within("a JSON client secret", '{"client_secret": "%"}'),
  within("a key variable", "export MAILER_KEY=%"),
  within("a password flag", "deploy --password %"),
  within("a bearer token", "Authorization: Bearer %"),
  within("basic authentication", "Authorization: Basic %"),
  within("a cookie", "Cookie: session=%"),
  within("a curl password", "curl -u admin:% https://example.com"),
  within("a MySQL password", "mysql -u root -p% shop"),
  within("an npmrc token", "//packages.example/:_authToken=%"),
  within("an RSA private key", pem("RSA PRIVATE KEY"), filler(64)),
  within("an OpenSSH private key", pem("OPENSSH PRIVATE KEY"), filler(64)),
];
