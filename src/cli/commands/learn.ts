import { type Command, Option } from "commander";
import { learningOffer, turnLearningOff, turnLearningOn } from "../../learning/automatic.ts";
import { learn } from "../../learning/learn.ts";
import type { LearnedRoutine, LearnedSession, LearnOptions, LearnResult } from "../../learning/operations.ts";
import { withStore } from "../../lifecycle/open.ts";
import { CarryoverError } from "../../project/errors.ts";
import { locateProject } from "../../project/project.ts";
import { count } from "../../project/text.ts";
import { notedLines, requestText, skillLines, skippedLines, withModelOptions } from "../learning.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print } from "../output.ts";

type Flags = JsonFlag & LearnOptions & { auto?: "on" | "off" };

function switchLoop(flags: Flags): void {
  const project = locateProject(process.cwd());
  if (flags.auto === "off") {
    turnLearningOff(project);
    print(flags, { automatic: false }, () => "Automatic learning is off for this repository.");
    return;
  }
  const { model, terms } = learningOffer(project, flags);
  turnLearningOn(project, { model, baseUrl: flags.baseUrl });
  const past = model === "none" ? "" : "\nTo read your past sessions too: carryover dream";
  print(
    flags,
    { automatic: true, model, terms },
    () => `Automatic learning is on for this repository. ${terms}${past}`,
  );
}

function sessionLine({ session, outcome, reason }: LearnedSession): string {
  return `${session}: ${outcome.replace("-", " ")}${reason ? ` (${reason})` : ""}`;
}

const routineName = (cues: string[]): string => `Routine "${cues.join('", "')}"`;

function routineLine({ cues, outcome, reason }: LearnedRoutine): string {
  return `${routineName(cues)}: ${outcome === "no-lesson" ? "needs no skill" : outcome}${reason ? ` (${reason})` : ""}`;
}

function describePlan({ model, sessions, routines }: LearnResult): string[] {
  if (!model) return ["No model is set, so nothing would be sent."];
  const requests = sessions.flatMap(({ session, readings = [], request }) =>
    [...readings, request ?? []].flat().map((sent) => requestText(session, sent)),
  );
  for (const { cues, request } of routines) if (request) requests.push(requestText(routineName(cues), request));
  return [...requests, `${count(requests.length, "request")} would go to ${model}. Nothing was sent.`];
}

function describe({ model, sessions, routines, skills, retired, failure }: LearnResult): string[] {
  const reasons = sessions.filter(({ outcome }) => outcome === "skipped").map(({ reason }) => reason);
  const passedOver = [...new Set(reasons)].map(
    (reason) =>
      `No skill from ${count(reasons.filter((other) => other === reason).length, "session")}: ${reason?.replace(/\.$/, "")}.`,
  );
  const hint = model
    ? ""
    : " With no model set, only proven traps become skills, and `carryover review` offers routines.";
  const read = sessions.filter(({ noted }) => noted);
  const noted = read.flatMap((session) => session.noted ?? []);
  const isNew = skills.length > 0 || noted.some(({ result }) => result !== "known" && result !== "refused");
  return [
    ...(read.length > 0 ? [`Read what you said in ${count(read.length, "session")}.`] : []),
    ...notedLines(noted),
    ...sessions.filter(({ outcome }) => outcome !== "skipped").map(sessionLine),
    ...passedOver,
    ...routines.map(routineLine),
    ...skillLines(skills),
    ...retired.map(({ name, reason }) => `Retired ${name}. ${reason}`),
    ...(!isNew && !failure ? [`Nothing new to learn.${hint}`] : []),
  ];
}

export function define(command: Command): void {
  reporting(
    withModelOptions(command),
    "Keep what you said in sessions, and turn routines and failures into skills",
    "learn last --model auto",
    "learn jobs/baseline --failed-only --model openai-compatible:qwen3:8b --base-url http://localhost:11434/v1",
    "learn --auto on",
  )
    .argument("[source...]", "sessions, transcripts or folders (default: the queue and the latest sessions)")
    .option("--failed-only", "never use a run that may have passed")
    .option("--dry-run", "show exactly what would be sent, and send nothing")
    .addOption(
      new Option("--auto <state>", "learn whenever a session ends in this repository")
        .choices(["on", "off"])
        .conflicts(["failedOnly", "dryRun"]),
    )
    .action(async (sources: string[], flags: Flags) => {
      if (flags.auto && sources.length > 0) throw new CarryoverError("USAGE", "--auto takes no session or path.");
      if (flags.auto) return switchLoop(flags);
      let done = 0;
      const onSession = (): void => {
        if (process.stderr.isTTY) process.stderr.write(`\rRead ${count(++done, "session")}\r`);
      };
      const result = await withStore(undefined, (store) => learn(store, { ...flags, sources, onSession }));
      if (done > 0) process.stderr.write("\x1b[K");
      print(flags, result, () =>
        [...skippedLines(result.skipped), ...(flags.dryRun ? describePlan : describe)(result)].join("\n"),
      );
      if (result.failure)
        throw new CarryoverError("MODEL_FAILED", `${result.failure}\nRun the same command again to retry.`);
    });
}
