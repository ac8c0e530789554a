import { defineConfig } from "vitest/config";

const suite = (name: string, include: string, testTimeout: number, more = {}) => ({
  test: {
    name,
    include: [include],
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ["test/support/isolate.ts"],
    ...more,
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite("quick", "test/**/*.test.ts", 120_000, {
        exclude: ["test/{slow,extended,real-hosts,install,fixtures}/**"],
      }),
      suite("extended", "test/{slow,extended}/**/*.test.ts", 900_000),
      suite("hosts", "test/real-hosts/**/*.test.ts", 900_000, { globalSetup: "test/real-hosts/support/packed.ts" }),
      suite("install", "test/install/**/*.test.ts", 900_000),
    ],
  },
});
