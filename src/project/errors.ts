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

/** The cause and the remedy of a file system's error that comes of how the machine is set up. */
export function fileFaultOf(error: unknown): string | undefined {
  const { code, syscall, path, dest }: NodeJS.ErrnoException & { dest?: string } = Object(error);
  // A file is written by renaming its draft, whose name would mean nothing to the user.
  const file = dest ?? path;
  if (!file) return undefined;
  const isInTheWay = code === "ENOTDIR" || (code === "EEXIST" && syscall === "mkdir");
  if (isInTheWay) return `A file stands where ${file} needs a folder. Move that file away.`;
  if (code === "EISDIR") return `${file} is a folder, and should be a file. Move it away.`;
  if (code === "EROFS") return `${file} is on a read-only file system. Run this where it can be written.`;
  const isDenied = code === "EACCES" || code === "EPERM";
  return isDenied ? `No permission to use ${file}. Check its owner and mode, and those of its folders.` : undefined;
}

export function messageOf(error: unknown): string {
  return fileFaultOf(error) ?? (error instanceof Error ? error.message : String(error));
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
