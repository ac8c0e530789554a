import type { Usage } from "../../hosts/headless.ts";
import type { HostName } from "../../hosts/names.ts";
import type { Place } from "../../learning/gate/place.ts";
import type { TaskFolder } from "../trial/task-folder.ts";
import type { TrajectoryStep } from "../trial/trajectory.ts";

export interface Assignment {
  task: TaskFolder;
  /** The task's prompt, after whatever memory the arm gives. */
  instruction: string;
  place: Place;
  /** Carryover is wired in the workspace, and the agent is to run its hooks. */
  hooked?: boolean;
  /** Aborts at the deadline. The agent then returns what it has. */
  signal: AbortSignal;
}

export interface AgentRun extends Usage {
  log: string;
  steps?: TrajectoryStep[];
}

export interface Agent {
  name: string;
  model?: string;
  /** The host as which it can run Carryover's hooks. */
  host?: HostName;
  /** Its prompts, command and limits, as every report discloses them. */
  setup: string;
  /** Rejects when the agent could not be run, which is an infrastructure error. */
  run(assignment: Assignment): Promise<AgentRun>;
}
