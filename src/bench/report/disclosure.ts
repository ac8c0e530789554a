import * as z from "zod";
import { packageVersion } from "../../installation.ts";
import type { Arm } from "../arms/arm.ts";
import { instructionWith } from "../arms/arm.ts";

/** What a reader needs in order to judge a report, or to repeat its run. */
export const disclosureSchema = z.object({
  harness: z.string(),
  agent: z.string(),
  models: z.array(z.string()),
  prompts: z.string(),
  limits: z.string(),
  corpus: z.string(),
  corpusHash: z.string(),
  arms: z.record(z.string(), z.string()),
});
export type Disclosure = z.infer<typeof disclosureSchema>;

export const INTEREST =
  "The authors of Carryover wrote its benchmark and compete in it. The benchmark's past sessions are scripted, with real command output.";

export const MEMORY_FRAME = `Memory is given as ${JSON.stringify(instructionWith({ text: "MEMORY" }, "PROMPT"))}.`;

export function harness(): string {
  return `carryover ${packageVersion()} on Node ${process.versions.node}, ${process.platform}`;
}

export function describeArms(arms: readonly Arm[]): Record<string, string> {
  return Object.fromEntries(arms.map(({ name, about }) => [name, about]));
}
