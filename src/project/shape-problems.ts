import type * as z from "zod";

type Issue = z.core.$ZodIssue;

const NAMES_OF_TYPES: Record<string, string> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};
const UNITS: Record<string, string> = { string: " characters", array: " items" };

function demandOf(issue: Issue): string {
  if (issue.code === "invalid_type" && issue.expected !== "never")
    return `must be ${NAMES_OF_TYPES[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return `must be one of: ${issue.values.join(", ")}`;
  if (issue.code === "too_big")
    return `must be at most ${issue.maximum.toLocaleString("en")}${UNITS[issue.origin] ?? ""}`;
  if (issue.code === "too_small") {
    return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
  }
  return issue.code === "invalid_union" ? "is not one that Carryover knows" : `is not valid: ${issue.message}`;
}

/** What a validator found, as sentences. `whole` names the value itself, and `names` its keys, as a person knows them. */
export function shapeProblems({ issues }: z.ZodError, whole: string, names: Record<string, string> = {}): string {
  const sentences = issues.map((issue) => {
    const key = issue.path.join(".");
    return `${names[key] ?? (key ? `"${key}"` : whole)} ${demandOf(issue)}.`;
  });
  return [...new Set(sentences)].join(" ");
}
