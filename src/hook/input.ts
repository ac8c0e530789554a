import { readSync } from "node:fs";
import { deadlineIn } from "../project/deadline.ts";
import { codeOf } from "../project/errors.ts";
import { pause } from "../project/pause.ts";

const TIMEOUT_MS = 1_000;
export const MAX_INPUT_BYTES: number = 64 * 1024 * 1024;

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
}

/**
 * Makes reads of standard input return at once, so that input which never closes cannot hang us. `process.stdin` does
 * the same, but loads Node's whole stream and network stack first: a fifth of a hook's time.
 */
function stopInputBlocking(): boolean {
  try {
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    return process.platform !== "win32" && new Pipe(0).open(0) === 0;
  } catch {
    return false;
  }
}

function poll(): Buffer {
  const deadline = deadlineIn(TIMEOUT_MS);
  const chunks: Buffer[] = [];
  for (let size = 0; size <= MAX_INPUT_BYTES; ) {
    const chunk = Buffer.allocUnsafe(64 * 1024);
    try {
      const length = readSync(0, chunk);
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      size += length;
    } catch (error) {
      if (codeOf(error) !== "EAGAIN" || deadline() <= 0) break;
      pause(1);
    }
  }
  return Buffer.concat(chunks);
}

function stream(done: (input: Buffer) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  const finish = (): void => done(Buffer.concat(chunks));
  setTimeout(finish, TIMEOUT_MS);
  process.stdin.on("error", finish).on("end", finish);
  process.stdin.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) finish();
  });
}

/** Gives `done` what arrives on standard input within a second. `done` must end the process. */
export function readInput(done: (input: Buffer) => void): void {
  if (stopInputBlocking()) done(poll());
  else stream(done);
}
