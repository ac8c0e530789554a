import { join } from "node:path";
import { type Place, shell } from "../../learning/gate/place.ts";
import { DAY_MS } from "../../project/dates.ts";
import { inEmptyFolder } from "../../project/program.ts";
import { formatTrajectory, type Trajectory, type TrajectoryStep } from "../trial/trajectory.ts";
import { CONTAINER, cacheSettings, copyPlace, furnishPlace, mustRun, writeFiles } from "../trial/workspace.ts";
import type { SuiteProject } from "./suite.ts";
import type { Files, Move } from "./template.ts";

const NOTES = "Scripted for the Carryover benchmark. No model or person took part. The commands were really run.";
const STEP_MS = 20_000;
const MOST_DAYS = 60;

async function play(move: Move, place: Place): Promise<Omit<TrajectoryStep, "at"> | undefined> {
  if ("text" in move) return { source: move.kind, message: move.text };
  if (move.kind === "branch") {
    if (move.name !== "main") await mustRun(place, 'git switch -qc "$BRANCH"', { variables: { BRANCH: move.name } });
    return undefined;
  }
  if (move.kind === "run") {
    const { command, passes } = move;
    const ended = await shell(place, command);
    if ((ended.exitCode === 0) !== passes) {
      throw new Error(`In a past session, \`${command}\` should ${passes ? "pass" : "fail"}: ${ended.output}`);
    }
    const output = ended.output.replaceAll(place.workspace, CONTAINER.workspace).replaceAll(place.home, CONTAINER.home);
    return {
      source: "agent",
      message: "",
      call: { name: "bash", arguments: { command }, output, exitCode: ended.exitCode },
    };
  }
  const { path, content } = move;
  writeFiles(path.startsWith("~/") ? place.home : place.workspace, { [path.replace(/^~\//, "")]: content });
  if (move.kind === "given") return undefined;
  return {
    source: "agent",
    message: "",
    call: { name: "write_file", arguments: { path, content }, output: `Wrote ${path}` },
  };
}

/** Plays a project's past sessions, each in a fresh copy. They are dated one a day up to yesterday, or closer in a long history. */
export function recordHistory(project: SuiteProject): Promise<Trajectory[]> {
  return inEmptyFolder(async (folder) => {
    const start = await furnishPlace(join(folder, "start"), project);
    const trajectories: Trajectory[] = [];
    const { length } = project.sessions;
    const gap = DAY_MS * Math.min(1, MOST_DAYS / length);
    for (const [index, moves] of project.sessions.entries()) {
      const id = `session-${String(index + 1).padStart(Math.max(2, String(length).length), "0")}`;
      const place = copyPlace(start, join(folder, id), cacheSettings(folder));
      const began = Date.now() - (length - index) * gap;
      const steps: TrajectoryStep[] = [];
      for (const move of moves) {
        const step = await play(move, place);
        if (step) steps.push({ ...step, at: new Date(began + steps.length * STEP_MS).toISOString() });
      }
      const branch = moves.find((move) => move.kind === "branch")?.name;
      trajectories.push({ id, agent: "scripted", notes: NOTES, branch, steps });
    }
    return trajectories;
  });
}

export function historyFiles(history: readonly Trajectory[], prefix = ""): Files {
  return Object.fromEntries(history.map((session) => [`${prefix}${session.id}.json`, formatTrajectory(session)]));
}
