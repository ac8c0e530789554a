import { type Command, Option } from "commander";
import type { DreamChange, DreamOptions, DreamResult, Estimate } from "../../learning/operations.ts";
import { dream, undoDream } from "../../lifecycle/dream.ts";
import { dayOf } from "../../project/dates.ts";
import { count } from "../../project/text.ts";
import { confirm, withProgress } from "../interaction.ts";
import { describeEstimate, notedLines, requestText, skillLines, skippedLines, withModelOptions } from "../learning.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { hasTerminal, print } from "../output.ts";

type Flags = JsonFlag & DreamOptions & { undo?: boolean };

async function approve(estimate: Estimate): Promise<boolean> {
  console.error(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${describeEstimate(estimate)}`);
  return !hasTerminal() || confirm("Go ahead?", true);
}

function diffLines({ op, id, type, text, was, reason }: DreamChange): string[] {
  if (op === "hold") return [`? ${type}: ${text} [${id}] ${reason}`];
  return [...(was ? [`- ${type}: ${was}`] : []), `${op === "retire" ? "-" : "+"} ${type}: ${text} [${id}]`];
}

function describe(
  { trajectories, irrelevant, changes, refused, skills, skipped, estimate, requests }: DreamResult,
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
  return [...skippedLines(skipped), ...diff, ...notedLines(refused), `${read}${unused}. ${ending}`].join("\n");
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
      if (undo) {
        const at = await undoDream(out);
        return print(flags, { undone: at }, () => `Took back the dream of ${dayOf(at)}.`);
      }
      const result = await withProgress("Dreaming", (onProgress) => dream({ ...flags, paths, approve, onProgress }));
      print(flags, result, () => describe(result, out));
    });
}
