import { setFlagsFromString } from "node:v8";

/**
 * For a command that runs a great deal of code for a few seconds. Optimising all that is merely warm takes a quarter of
 * an import's processor time, and the import is over before that pays. What stays hot in a long one is still optimised.
 */
export function tuneForOnePass(): void {
  setFlagsFromString("--no-turbo-inlining");
  // Measured on Node 20. Later versions rename flags, and complain of one that they do not know.
  if (!process.versions.v8.startsWith("11.3.")) return;
  setFlagsFromString("--interrupt-budget=2000000");
  // Otherwise a collection that happens to meet one huge line lets garbage grow to four times its size.
  setFlagsFromString("--heap-growing-percent=50");
}
