import { defineConfig } from "vitest/config";

const suite = (name: string, include: string, testTimeout: number, exclude: string[] = []) => ({
  test: {
    name,
    include: [include],
    exclude,
    testTimeout,
    hookTimeout: testTimeout,
    setupFiles: ["test/support/isolate.ts"],
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite("quick", "test/**/*.test.ts", 120_000, ["test/{extended,real-hosts,install,fixtures}/**"]),
      suite("extended", "test/extended/**/*.test.ts", 900_000),
      suite("hosts", "test/real-hosts/**/*.test.ts", 900_000),
      suite("install", "test/install/**/*.test.ts", 900_000),
    ],
  },
});
