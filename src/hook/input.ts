const TIMEOUT_MS = 1_000;
export const MAX_INPUT_BYTES: number = 64 * 1024 * 1024;

/** Gives `done` what arrives on standard input within a second. `done` must end the process. */
export function readInput(done: (input: Buffer) => void): void {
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
