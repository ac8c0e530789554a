// Runs once before the real-host suite, which then tests the package as a user installs it, outside the checkout.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { posixQuoted } from "../../../src/project/shell-words.ts";
import { CHECKOUT, SLOW_CLOCK, scratchFolder } from "../../support/scratch.ts";

/** `init` tells hosts to start the Node that ran it. This preload makes that a Node with the tests' slow clock. */
function slowClockForHooks(folder: string): string {
  const [node, preload] = [join(folder, "node"), join(folder, "preload.cjs")];
  const start = [process.execPath, "--require", preload].map(posixQuoted).join(" ");
  writeFileSync(node, `#!/bin/sh\nexec ${start} "$@"\n`, { mode: 0o755 });
  writeFileSync(preload, `require(${JSON.stringify(SLOW_CLOCK)});\nprocess.execPath = ${JSON.stringify(node)};\n`);
  return preload;
}

export default async function installPacked(): Promise<() => void> {
  const folder = scratchFolder();
  const prefix = join(folder, "global packages");
  mkdirSync(prefix);
  const packed = await execa("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", folder], {
    cwd: CHECKOUT,
  });
  const tarball = join(folder, JSON.parse(packed.stdout)[0].filename);
  await execa("npm", ["install", "--global", "--prefix", prefix, "--ignore-scripts", tarball]);
  process.env.CARRYOVER_TEST_PACKAGE = join(prefix, "lib/node_modules/carryover");
  process.env.CARRYOVER_TEST_PRELOAD = slowClockForHooks(folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
