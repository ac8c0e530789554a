import { fingerprint } from "../project/text.ts";
import type { Problem } from "./toolchains/problem.ts";

/** Equal for two sightings of one error, and different for different errors. */
export function signatureOf(problem: Problem): string {
  return fingerprint([problem.code, problem.message.replace(/\d+/g, "#")].join("\n"));
}
