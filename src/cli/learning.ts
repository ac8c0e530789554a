// What the learning commands share.

import type { Command } from "commander";
import type { SavedSkill, Sent } from "../learning/operations.ts";
import { shortPath } from "../project/paths.ts";
import type { Skipped } from "../transcripts/collect.ts";

export function withModelOptions(command: Command): Command {
  return command
    .option(
      "--model <provider:name>",
      "auto (each session's own agent), claude, codex, copilot, gemini, opencode, anthropic, openai-compatible, or none",
    )
    .option("--base-url <url>", "the address of the model's server");
}

export function skillLines(skills: readonly SavedSkill[]): string[] {
  return skills.map(({ name, file, outcome, reason }) =>
    outcome === "held"
      ? `Held ${name}. ${reason} Review it with: carryover skills show ${name}`
      : `${outcome === "added" ? "Added" : "Revised"} ${shortPath(file)}`,
  );
}

export function skippedLines(skipped: readonly Skipped[]): string[] {
  return skipped.map(({ path, reason }) => `Skipped ${shortPath(path)}: ${reason}`);
}

export function requestText(title: string, { system, prompt, schema }: Sent): string {
  return [`=== ${title}`, "--- system", system, "--- prompt", prompt, "--- schema", JSON.stringify(schema), ""].join(
    "\n",
  );
}
