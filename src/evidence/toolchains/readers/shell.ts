import type { Details, Nearby, Reader } from "../reader.ts";

/** Said at start-up by healthy shells, or the echo of a line that did not parse. */
const CHATTER = /^(?:warning: |no job control|cannot set terminal process group|nice\(\d+\) failed|`)/;

function complaint(_: Nearby, { message = "", file = "" }: Details): Details | undefined {
  // A broken start-up file complains before every command, whatever becomes of it.
  if (CHATTER.test(message) || /(?:^|\/)\.\w*(?:rc|profile|env)$/.test(file)) return undefined;
  if (/^\S+: not found$/.test(message)) return { kind: "missing-command" };
  return /^(?:no matches found|syntax error|parse error)/.test(message.toLowerCase()) ? { kind: "shell" } : {};
}

/** Bash, Zsh and POSIX shells. */
export const shell: Reader = {
  name: "shell",
  cues: ["sh:", "(eval):", ": line ", "env: ", "timeout: failed"],
  kind: "shell",
  strength: "stray",
  rules: [
    {
      // Zsh names a builtin before the line number.
      line: /^(?:zsh|\(eval\)):(?<code>[a-z.]+):\d+: (?<message>.+)/,
      more: (_, { code, message }) => ({ code: undefined, message: `${code}: ${message}` }),
    },
    {
      line: /^(?:(?:\/[\w/]*\/|-)?(?:ba|z|da)?sh|\(eval\)):(?: (?:-c|eval):)?(?: line \d+:| ?\d+:)? (?<message>.+)/,
      more: complaint,
    },
    {
      line: /^(?<file>[^\s:]+): line \d+: (?<message>.*(?:not found|No such file or directory|Permission denied|unbound variable|syntax error|bad substitution|invalid option|unexpected EOF).*)/,
      more: complaint,
    },
    {
      line: /^(?:(?:\/usr\/bin\/)?env:|timeout: failed to run command) (?<message>\S+: No such file or directory)$/,
      kind: "missing-command",
    },
  ],
};
