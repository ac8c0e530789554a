import { relativeTo, toSlashes } from "../project/paths.ts";
import { clipMiddle } from "../project/text.ts";
import type { Event } from "./event.ts";
import { redact } from "./redact.ts";
import { editsSecret } from "./secret-edits.ts";
import { withoutPrintedSecrets, withoutWrittenSecrets } from "./secrets/files.ts";

/** Characters kept of each field. They bound a journal's size and the time that a hook can take. */
const KEPT = { output: 24_000, command: 8_000, text: 8_000, diff: 2_000, step: 400 };

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal escape sequences start with one
const TERMINAL_CODES = /\x1b(?:\[[\d;?]{0,40}[A-Za-z]|\][^\x07\x1b]{0,500}(?:\x07|\x1b\\)|\(B)/g;

function plain(text: string, length: number): string {
  const clipped = clipMiddle(text, length);
  return (clipped.includes("\x1b") ? clipped.replace(TERMINAL_CODES, "") : clipped).replaceAll("\r\n", "\n");
}

function clean(text: string, length: number): string {
  return redact(plain(text, length));
}

/** An event as it may be stored or sent to a model: clipped, free of secrets, with paths relative to the root. */
export function sanitize(event: Event, root: string): Event {
  const locate = (path: string): string => relativeTo(root, path) ?? toSlashes(path);
  const safe = { ...event };
  if ("text" in safe && safe.text) safe.text = clean(safe.text, KEPT.text);
  if ("question" in safe && safe.question) safe.question = clean(safe.question, KEPT.text);
  if ("command" in safe && safe.command) {
    safe.command = redact(withoutWrittenSecrets(plain(safe.command, KEPT.command)), { isCommand: true });
  }
  if ("output" in safe) safe.output = redact(withoutPrintedSecrets(plain(safe.output, KEPT.output), safe.command));
  if ("diff" in safe && safe.diff) {
    const diff = plain(safe.diff, KEPT.diff);
    safe.diff = editsSecret(root, safe.paths, diff) ? undefined : redact(diff);
  }
  if ("cwd" in safe && safe.cwd) safe.cwd = locate(safe.cwd);
  if ("paths" in safe && safe.paths) safe.paths = safe.paths.map(locate);
  if ("steps" in safe)
    safe.steps = safe.steps.map((step) => ({ ...step, text: step.text && clean(step.text, KEPT.step) }));
  return safe;
}
