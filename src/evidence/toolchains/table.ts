import { generic } from "./generic.ts";
import type { Reader } from "./reader.ts";
import { shell } from "./shell.ts";
import { tsc } from "./tsc.ts";

/** A line belongs to the first reader that recognises it, so the more particular formats come first. */
export const READERS: readonly Reader[] = [tsc, shell, generic];
