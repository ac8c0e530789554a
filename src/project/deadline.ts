/** Returns the milliseconds left. It uses the monotonic clock, so a change of the date does not move it. */
export type Deadline = () => number;

export const NO_DEADLINE: Deadline = () => 2 ** 31 - 1;

export function deadlineIn(milliseconds: number): Deadline {
  const end = process.uptime() * 1000 + milliseconds;
  return () => end - process.uptime() * 1000;
}
