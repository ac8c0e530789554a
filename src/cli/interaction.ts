import { hasTerminal } from "./output.ts";

/** Asks a yes-or-no question. Without a terminal the answer is no. */
export async function confirm(message: string, suggested = false): Promise<boolean> {
  if (!hasTerminal()) return false;
  const prompts = await import("@clack/prompts");
  const answer = await prompts.confirm({ message, initialValue: suggested });
  // Ctrl-C means stop, not no.
  if (prompts.isCancel(answer)) process.exit(130);
  return answer;
}

/** Waits for one of the keys, which are given with their meanings. Undefined after Ctrl-C or Escape. */
export async function askKey(message: string, keys: Record<string, string>): Promise<string | undefined> {
  const prompts = await import("@clack/prompts");
  const options = Object.entries(keys).map(([value, label]) => ({ value, label }));
  const answer = await prompts.selectKey({ message, options });
  return prompts.isCancel(answer) ? undefined : answer;
}

/** Asks for a line of text. Undefined after Ctrl-C or Escape. */
export async function askText(message: string, initialValue = ""): Promise<string | undefined> {
  const prompts = await import("@clack/prompts");
  const answer = await prompts.text({ message, initialValue: initialValue.replace(/\p{Cc}/gu, "") });
  return prompts.isCancel(answer) ? undefined : answer.trim();
}

export type OnProgress = (done: number, total: number) => void;

/** Runs long work with a progress bar on standard error. It redraws when told, so it also moves during blocking work. */
export async function withProgress<T>(label: string, work: (onProgress: OnProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {});
  const width = 24;
  try {
    return await work((done, total) => {
      // A total of 0 means that it is not known yet.
      if (total === 0) return void process.stderr.write(`\r${label} ${done}`);
      const filled = Math.round((width * Math.min(done, total)) / Math.max(total, 1));
      process.stderr.write(`\r${label} ${"█".repeat(filled)}${"░".repeat(width - filled)} ${done}/${total}`);
    });
  } finally {
    process.stderr.write("\r\x1b[K");
  }
}
