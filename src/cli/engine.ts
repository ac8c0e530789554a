import { setFlagsFromString } from "node:v8";

/**
 * For an import, which runs a great deal of code for a few seconds. Optimising all that is merely warm takes about a
 * third of its processor time, and it is over before that pays. What stays hot in a long one is still optimised.
 */
export function tuneForOnePass(): void {
  setFlagsFromString("--no-turbo-inlining");
  // Node 20's name for how warm code must be. Later versions complain of a flag that they do not know.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=2000000");
}
