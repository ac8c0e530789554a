import { setFlagsFromString } from "node:v8";

/**
 * For a command that runs a great deal of code for a few seconds. Optimising all that is merely warm takes a quarter of
 * an import's processor time, and the import is over before that pays. What stays hot in a long one is still optimised.
 */
export function tuneForOnePass(): void {
  setFlagsFromString("--no-turbo-inlining");
  // Later versions name it otherwise, and complain of a flag that they do not know.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=2000000");
}
