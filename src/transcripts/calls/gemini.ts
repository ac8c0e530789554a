import { exited, type Result } from "./call.ts";
import { splitTrailer } from "./content.ts";
import { withoutInjected } from "./injected.ts";

const TRAILER = /(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): [^\n]*)+$/;

/**
 * Reads what Gemini CLI's shell tool told the model. `display` is the output as the user saw it, which tells the
 * host's own "Exit Code:" line from one that the program printed. To save tokens, the host later rewrites old results
 * in its transcript, as a masked preview.
 */
export function geminiShellResult(content: string, display?: string): Result {
  const text = withoutInjected(content)
    .replace(/^<tool_output_masked>\n(.*)\n\nOutput too large[^\n]*\n<\/tool_output_masked>$/s, "$1")
    .replace(/^<untrusted_context>\n/, "")
    .replace(/\n<\/untrusted_context>$/, "");
  if (/^Command (?:moved to|is running in) background/.test(text)) return { status: "unknown", output: "" };
  if (/^Command was (?:automatically )?cancelled/.test(text)) return { status: "interrupted", output: text };
  const { body, match } = splitTrailer(text, TRAILER);
  const label = /^(?:Output|Stdout): /m.exec(body);
  if (!label && !match) return { status: "unknown", output: text };
  const output = body.slice(label ? label.index + label[0].length : 0).replace(/^\(empty\)$/, "");
  const trailer = match?.[0] ?? "";
  if (/\nSignal: (?!\(none\)|0\b)/.test(trailer)) return { status: "interrupted", output };
  const codes = [...trailer.matchAll(/\n(Exit Code: (\S+))/g)];
  const [, line, code = "0"] = codes.at(-1) ?? [];
  const wasPrinted = line && codes.length === 1 && display?.trimEnd().endsWith(line);
  if (wasPrinted) return exited(0, `${output}\n${line}`);
  return exited(/^-?\d+$/.test(code) ? Number(code) : undefined, output);
}
