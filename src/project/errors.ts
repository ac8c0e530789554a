export type ErrorCode =
  | "USAGE"
  | "NOT_FOUND"
  | "INVALID_FILE"
  | "NEWER_FORMAT"
  | "OUTSIDE_PROJECT"
  | "TOO_LARGE"
  | "GIT_FAILED"
  | "MODEL_FAILED"
  | "REFUSED";

/** A fault that the user can act on. Its message names the cause and the remedy. */
export class CarryoverError extends Error {
  override readonly name = "CarryoverError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Narrows what a person typed to one of a fixed set, in any letter case. */
export function oneOf<T extends string>(what: string, value: string, allowed: readonly T[]): T {
  const match = allowed.find((candidate) => candidate === value.trim().toLowerCase());
  if (match) return match;
  throw new CarryoverError("USAGE", `Unknown ${what} "${value}". Use one of: ${allowed.join(", ")}.`);
}
