import type { PlanEvent } from "../../journal/event.ts";
import { asArray, asObject, asString, type JsonObject } from "../../project/json.ts";
import type { Call } from "./call.ts";

type PlanStep = PlanEvent["steps"][number];

/** A step that was dropped is as little left to do as one that was finished. */
function statusOf(status: unknown): PlanStep["status"] {
  if (/^(?:in[_-]progress|active)$/.test(asString(status) ?? "")) return "active";
  return /^(?:completed|done|cancell?ed|deleted)$/.test(asString(status) ?? "") ? "done" : "pending";
}

function stepOf(item: JsonObject): PlanStep {
  const text = asString(item.content ?? item.step ?? item.title ?? item.subject ?? item.text ?? item.description);
  return { id: asString(item.id), text, status: statusOf(item.status) };
}

function checklistSteps(markdown: string): PlanStep[] {
  const items = markdown.matchAll(/^[ \t]{0,12}[-*] \[([ xX])\] (.+)/gm);
  return [...items].map(([, mark, text]) => ({ text, status: mark === " " ? "pending" : "done" }));
}

/** A to-do tool that is given the whole list, as objects or as a Markdown checklist. */
export function wholePlan(input: JsonObject): Call | undefined {
  const list = input.todos ?? input.plan ?? input.todoList ?? input.task_list ?? input.steps;
  if (list === undefined) return undefined;
  const steps = typeof list === "string" ? checklistSteps(list) : asArray(list).map(asObject).map(stepOf);
  return { kind: "plan", steps, ...(input.merge === true && { partial: true }) };
}

/** A tool that adds or changes one step. A new step has no id until the host answers: see `withStepId`. */
export function planStep(input: JsonObject): Call | undefined {
  const id = asString(input.taskId);
  if (id && input.status === undefined) return undefined;
  return {
    kind: "plan",
    partial: true,
    steps: [{ id, text: asString(input.subject), status: statusOf(input.status) }],
  };
}

/** Leaving plan mode hands over the whole plan as Markdown. */
export function writtenPlan(input: JsonObject): Call | undefined {
  const text = asString(input.plan);
  return text ? { kind: "plan", partial: true, steps: [], text } : undefined;
}

/** A Codex goal is one step, which stays open until it is complete. */
export function goalStep(input: JsonObject): Call {
  const status = input.status === "complete" ? "done" : "active";
  return { kind: "plan", partial: true, steps: [{ id: "goal", text: asString(input.objective), status }] };
}

/** Gives a step that was just created the id by which later updates name it. */
export function withStepId(call: Call, id: string | undefined): Call {
  return call.kind === "plan" && id
    ? { ...call, steps: call.steps.map((step) => ({ ...step, id: step.id ?? id })) }
    : call;
}
