// Answers each source file that its parent sends with that file's tags, and ends when the parent does.
import { setFlagsFromString } from "node:v8";
import { messageOf } from "../../project/errors.ts";
import type { Language } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import { type Extractor, loadExtractor, loadRuntime } from "./extract.ts";
import type { ParserReply } from "./parser-process.ts";
import type { Source } from "./tags.ts";

// Optimising pays for the runtime. A grammar's lexer is one giant function, and would take seconds and gigabytes.
const runtime = loadRuntime().then(() => setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering"));
const extractors = new Map<Language, Extractor>();

async function answer({ path, text }: Source): Promise<ParserReply> {
  const language = languageOf(path) as Language;
  let extract = extractors.get(language);
  try {
    await runtime;
    extract ??= await loadExtractor(language);
  } catch (error) {
    return { broken: messageOf(error) };
  }
  extractors.set(language, extract);
  return extract(text);
}

process.on("message", async (source: Source) => process.send?.(await answer(source)));
