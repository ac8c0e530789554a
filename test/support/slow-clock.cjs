// A hook gives up on git, or on catching up, after a fraction of a second, and then says less. That must not happen to
// a test because its machine is busy, so the two clocks that deadlines read run slowly wherever this file is loaded.
// The deadlines themselves are tested without it, in slow/hook-robustness.test.ts and by `npm run stress`.
const SLOWER = 10;
const { uptime, cpuUsage } = process;

process.uptime = () => uptime() / SLOWER;

process.cpuUsage = (since = { user: 0, system: 0 }) => {
  const { user, system } = cpuUsage();
  return { user: user / SLOWER - since.user, system: system / SLOWER - since.system };
};
