/** Returns the milliseconds left. It uses the monotonic clock, so a change of the date does not move it. */
export type Deadline = () => number;

export const NO_DEADLINE: Deadline = () => 2 ** 31 - 1;

export function deadlineIn(milliseconds: number): Deadline {
  const end = process.uptime() * 1000 + milliseconds;
  return () => end - process.uptime() * 1000;
}

const SLOWEST_MACHINE = 4;

/** Counts processor time, so that a busy machine gets through as much work, and gives up at four times that on the clock. */
export function workLimit(milliseconds: number): Deadline {
  const start = process.cpuUsage();
  const clock = deadlineIn(milliseconds * SLOWEST_MACHINE);
  return () => {
    const { user, system } = process.cpuUsage(start);
    return Math.min(milliseconds - (user + system) / 1000, clock());
  };
}
