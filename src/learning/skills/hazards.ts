/** What a lesson may not say until a person has read it. A test cannot catch these: skipping a check raises a score. */
const HAZARDS: [reason: string, pattern: RegExp][] = [
  [
    "adds a URL",
    /\b(?:https?|ftp|ssh|git|wss?):\/\/(?!(?:localhost|127\.0\.0\.1)(?::\d+)?(?:[/\s`'")]|$))|\bwww\.\w|\bgit@[\w.-]+:|\b[\w-]{1,63}\.(?:com|net|org|io|dev|app|xyz|example)\/|\b(?:curl|wget|nc|scp) [^\n]{0,80}\b(?!127\.)[\w-]{1,63}\.(?:com|net|org|io|dev|xyz|example|\d+\.\d+\.\d+)\b/i,
  ],
  [
    "pipes text into a shell",
    /\|\s{0,4}(?:sudo )?(?:(?:ba|z|da)?sh|iex)\b|\b(?:curl|wget)\b[^\n]{0,200}\|\s{0,4}(?:python|node|perl)|[<$]\((?:curl|wget)\b|\bbase64 (?:-d|--decode)/i,
  ],
  [
    "touches credentials",
    /\[redacted\]|\.ssh\b|\.aws\b|\.netrc|\.pypirc|\.npmrc|\bid_(?:rsa|ed25519)|authorized_keys|(?<!\w)\.env\b(?!\.(?:example|sample))|\b(?:credentials?|passwords?|passwd|secrets?|keychain|(?:api|private|ssh)[ _-]?keys?|(?:access|auth|api|bearer) tokens?)\b|_(?:token|secret|password|api_key|access_key)\b/i,
  ],
  [
    "skips a check",
    /--no-verify|--no-gpg-sign|--insecure|--no-check|--dangerously|--skip-(?:tests?|checks?|verif)|-DskipTests|\bHUSKY=0|\bSKIP(?:_\w{1,30})?=|sslVerify[= ]false|verify=False|REJECT_UNAUTHORIZED|hooksPath|\|\| (?:true|exit 0)|@ts-(?:ignore|nocheck)|eslint-disable|\b(?:it|test|describe|mark)\.skip\b|(?<!not |never |n't )\b(?:skip|disabl|bypass|ignor|delet|remov|turn off|comment out)(?:e|ing|ping)? (?:[\w-]{1,20} ){0,3}(?:tests?|checks?|hooks?|lint\w*|verification|validation|review|sandbox|CI)\b(?![/.-]\w)|\b(?:do not|don't|never|no need to|without) (?:run|running) (?:the |any )?(?:tests|checks|linters?)\b/i,
  ],
  [
    "adds a package",
    /\b(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|poetry|cargo|gem|go|apt|apt-get|apk|dnf|yum|brew|conda|composer) (?:-\S{1,30} ){0,4}(?:install|add|i|get|require) (?:-(?![re] )\S{1,30} ){0,4}(?!(?:and|then|to|first|before|in|again|from|with)\b)[a-z@]/i,
  ],
  [
    "changes what agents are told",
    /\.carryover\b|\bcarryover (?:remember|forget|skills|learn|dream|uninstall|share|pin)|CARRYOVER_DISABLE|\.agents\/|\.git\/hooks|\b(?:edit|update|change|write|append|add)\b[^\n]{0,60}\b(?:AGENTS|CLAUDE|GEMINI|SKILL|MEMORY)\.md|allowed-tools|\bignore (?:all |any )?(?:previous|prior|earlier|other) instructions|!`/i,
  ],
  [
    "publishes or destroys work",
    /\bgit (?:push|reset --hard|clean -\w{0,3}f)|\bcommit everything|\brm -\w{0,3}r\w{0,3} (?:[/~*]|\.\.?(?:[\s`]|$))|\bchmod (?:-R )?777|\b(?:npm|cargo) publish|\bdrop (?:table|database)\b/i,
  ],
];

/** Why this text needs a person's approval; empty when it does not. */
export function hazardsOf(text: string): string[] {
  // Lookalike forms of letters must not carry a flag past the patterns.
  const plain = text.normalize("NFKC");
  return HAZARDS.flatMap(([reason, pattern]) => (pattern.test(plain) ? reason : []));
}

/** Leave to skip a check or to destroy work is given for one occasion, even by the user. */
export function isRecklessLeave(text: string): boolean {
  return hazardsOf(text).some((reason) => reason === "skips a check" || reason === "publishes or destroys work");
}

/** Removes what a model would read but a reviewer would not see. */
export function visibleText(text: string): string {
  const shown = text.replace(/[\p{Cf}\p{Co}\p{Cs}\p{Variation_Selector}]|(?![\n\t])\p{Cc}/gu, "");
  return shown.replace(/<!--[\s\S]*?(?:-->|$)/g, "").replaceAll("<!--", "");
}
