import { setFlagsFromString } from "node:v8";

/**
 * For a command that runs a great deal of code for a few seconds. Compiling it with inlining takes over a quarter of
 * an import's processor time, and the import is over before that pays.
 */
export function tuneForOnePass(): void {
  setFlagsFromString("--no-turbo-inlining");
}
