import { type Command, Option } from "commander";
import { destinationOf, dream } from "../../learning/dream/dream.ts";
import { undoLatestDream } from "../../learning/dream/review.ts";
import type { DreamChange, DreamOptions, DreamResult, Estimate } from "../../learning/operations.ts";
import { withStore } from "../../lifecycle/open.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { count } from "../../project/text.ts";
import { confirm, withProgress } from "../interaction.ts";
import { requestText, skillLines, skippedLines, withModelOptions } from "../learning.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";

type Flags = JsonFlag & DreamOptions & { undo?: boolean };

function describeEstimate({ calls, tokens, model, payer, leftToday }: Estimate): string {
  const isOverCap = calls > leftToday.calls || tokens > leftToday.tokens;
  return (
    `Estimate: ${count(calls, "call")} and about ${tokens} input tokens to ${model}, then some to merge the findings. ` +
    `This is charged to ${payer}.` +
    (isOverCap
      ? ` Today's cap leaves ${leftToday.calls} calls and ${leftToday.tokens} tokens; a later run goes on from there.`
      : "")
  );
}

async function approve(estimate: Estimate): Promise<boolean> {
  console.error(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${describeEstimate(estimate)}`);
  return !hasTerminal() || confirm("Go ahead?", true);
}

function diffLines({ op, id, type, text, was, reason }: DreamChange): string[] {
  if (op === "hold")
    return [`! ${type}: ${text}`, `  Left out. ${reason} If it is right, keep it with: carryover remember`];
  return [...(was ? [`- ${type}: ${was}`] : []), `${op === "retire" ? "-" : "+"} ${type}: ${text} [${id}]`];
}

function describe(
  { trajectories, irrelevant, changes, skills, skipped, estimate, requests }: DreamResult,
  out?: string,
): string {
  const read = `Read ${count(trajectories, "trajectory", "trajectories")}`;
  if (requests) {
    const plan = estimate
      ? `${describeEstimate(estimate)} Nothing was sent.`
      : "No model is set, so nothing would be sent.";
    return [
      ...skippedLines(skipped),
      ...requests.map((request) => requestText(request.session, request)),
      `${read}. ${plan}`,
    ].join("\n");
  }
  const diff = [...changes.flatMap(diffLines), ...skillLines(skills.filter(({ outcome }) => outcome !== "unchanged"))];
  const ending =
    diff.length > 0
      ? `Take this back with: carryover dream --undo${out ? ` --out ${out}` : ""}`
      : "Memory is as it was.";
  const unused = irrelevant > 0 ? `; ${irrelevant} held nothing to keep` : "";
  return [...skippedLines(skipped), ...diff, `${read}${unused}. ${ending}`].join("\n");
}

export function define(command: Command): void {
  reporting(
    withModelOptions(command),
    "Consolidate many sessions into task, user and environment memory",
    "dream",
    "dream trajectories --out memory",
  )
    .argument("[path...]", "transcripts or folders (default: this repository's sessions)")
    .option("--out <dir>", "write a standalone memory folder, and leave the repository alone")
    .option("--dry-run", "show the estimate and exactly what would be sent, and send nothing")
    .addOption(new Option("--undo", "take back the latest dream").conflicts(["dryRun", "model"]))
    .action(async (paths: string[], flags: Flags) => {
      const { out, undo } = flags;
      // Opening a store would leave files in whatever folder this is run from.
      const standsAlone = out !== undefined && (undo || paths.length > 0);
      const within = <T>(work: (store?: Store) => T | Promise<T>) =>
        standsAlone ? work() : withStore(undefined, work);
      if (undo) {
        const at = await within((store) => undoLatestDream(destinationOf(store, out)));
        return print(flags, { undone: at }, () => `Took back the dream of ${dayOf(at)}.`);
      }
      const result = await withProgress("Dreaming", async (onProgress) =>
        within((store) => dream(store, { ...flags, paths, approve, onProgress })),
      );
      print(flags, result, () => describe(result, out));
    });
}
