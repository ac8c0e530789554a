import { parseObject } from "../project/json.ts";

/** In all, half of the time that hosts allow a hook. */
const WAIT = { rounds: 5, roundMs: 1_000 };
export const MAX_INPUT_BYTES: number = 64 * 1024 * 1024;

/** Gives `done` what arrives on standard input, even if that never closes. `done` must end the process. */
export function readInput(done: (input: Buffer) => void): void {
  const chunks: Buffer[] = [];
  let size = 0;
  let rounds = 0;
  const finish = (): void => done(Buffer.concat(chunks));
  // Node runs a due timer before it reads, so on a busy machine one deadline could pass with the payload still in the
  // pipe. However long this process stands still, that costs one round, and input is read before the next.
  setInterval(() => {
    if (++rounds === WAIT.rounds || parseObject(Buffer.concat(chunks).toString().trim())) finish();
  }, WAIT.roundMs);
  process.stdin.on("error", finish).on("end", finish);
  process.stdin.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_INPUT_BYTES) finish();
  });
}
