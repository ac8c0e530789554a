import { posix } from "node:path";
import { c } from "./c.ts";
import { cpp } from "./cpp.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import type { Language } from "./language.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { tsx, typescript } from "./typescript.ts";

export const LANGUAGES: Language[] = [typescript, tsx, javascript, python, go, rust, java, c, cpp, csharp, ruby, php];

export function languageOf(path: string): Language | undefined {
  const extension = posix.extname(path).slice(1).toLowerCase();
  return LANGUAGES.find((language) => language.extensions.includes(extension));
}
