import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { CarryoverError } from "./errors.ts";
import { isObject, type JsonObject, parseObject } from "./json.ts";

/** Parses a settings file as people save it: comments and trailing commas are fine, and an empty file is `{}`. */
export function parseSettings(text: string, file: string): JsonObject {
  // Every hook reads the settings, and loading the lenient parser takes as long as opening SQLite.
  const strict = parseObject(text);
  if (strict) return strict;
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split("\n").length;
    const cause = printParseErrorCode(error.error);
    throw new CarryoverError("INVALID_FILE", `${file}:${line} is not valid UTF-8 JSON (${cause}). Fix it, then retry.`);
  }
  if (!isObject(value)) throw new CarryoverError("INVALID_FILE", `${file} must hold a JSON object.`);
  return value;
}
