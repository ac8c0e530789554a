import { isObject, type JsonObject } from "../project/json.ts";

// Whether a line that was read back has the shape that `event.ts` promises. A schema library is too heavy for a hook.

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === "string";
const isTime: Test = (value) => typeof value === "string" && !Number.isNaN(Date.parse(value));
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);

function each(names: string, test: Test): [string, Test][] {
  return names.split(" ").map((name) => [name, test]);
}

/** A field has one type in every kind of event. */
const FIELDS = new Map<string, Test>([
  ...each("kind agent callId branch text question command cwd status output diff subject moment", isText),
  ...each("model title asked done", isText),
  ...each("at since beganAt lastChangeAt", isTime),
  ...each("exitCode durationMs order reward tokens through", (value) => typeof value === "number"),
  ...each("paths changed ids rejected left", listOf(isText)),
  ["steps", listOf(isObject)],
  ["snapshot", (value) => isObject(value) && isObject(value.dirty) && listOf(isText)(value.unseen ?? [])],
]);

const REQUIRED = new Map<unknown, string[]>([
  ["prompt", ["text"]],
  ["rewind", ["since"]],
  ["command", ["command", "status", "output"]],
  ["edit", ["paths"]],
  ["read", ["paths"]],
  ["feedback", ["text"]],
  ["plan", ["steps"]],
  ["message", ["text"]],
  ["reward", ["reward"]],
  ["tree", ["changed"]],
  ["probe", ["subject", "exists"]],
  ["told", ["moment", "text", "ids"]],
  ["account", ["title", "asked", "done", "rejected", "left"]],
]);

export function isEvent(entry: JsonObject): boolean {
  const required = ["kind", "at", ...(REQUIRED.get(entry.kind) ?? [])];
  if (entry.kind === "session" || required.some((name) => entry[name] === undefined)) return false;
  for (const name in entry) if (FIELDS.get(name)?.(entry[name]) === false) return false;
  return true;
}

export function isHeader(entry: JsonObject): boolean {
  return entry.kind === "session" && [entry.host, entry.id, entry.origin, entry.root].every(isText);
}
