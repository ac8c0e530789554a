import { isDeepStrictEqual } from "node:util";
import { patch } from "@decimalturn/toml-patch";
import { parse, stringify, TomlError } from "smol-toml";
import { SERVER_NAME, type Server } from "../../hosts/wiring/profile.ts";
import { isOurServer } from "../../hosts/wiring/recognise.ts";
import { CarryoverError } from "../../project/errors.ts";
import { asObject, type JsonObject } from "../../project/json.ts";
import { type Edit, isWhitespace, lineEnding } from "./edit.ts";

/** An MCP server in a TOML settings file. */
export function tomlSettings(file: string, { table, entry }: Server): Edit {
  function read(text: string): JsonObject {
    try {
      return structuredClone(parse(text));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new CarryoverError("INVALID_FILE", `${file}:${error.line} is not valid TOML. Fix it, then retry.`);
    }
  }

  const serverIn = (text: string): unknown => asObject(read(text)[table])[SERVER_NAME];

  function withServer(text: string, server: JsonObject | undefined): string {
    const { [table]: servers, ...rest } = read(text);
    const { [SERVER_NAME]: _ours, ...others } = asObject(servers);
    const listed = server ? { ...others, [SERVER_NAME]: server } : others;
    const wanted = Object.keys(listed).length > 0 ? { ...read(text), [table]: listed } : rest;
    const patched = patch(text, wanted, { trailingComma: false, inlineTableStart: 2 });
    // Nothing is written that a second parser reads differently.
    const { [table]: written = {}, ...kept } = read(patched);
    if (isDeepStrictEqual([written, kept], [listed, rest])) return patched;
    const own = stringify({ [table]: { [SERVER_NAME]: entry } }).trim();
    throw new CarryoverError("INVALID_FILE", `${file} cannot be changed safely. Carryover's part of it is:\n${own}`);
  }

  return {
    add(text) {
      const present = serverIn(text);
      if (present !== undefined && (isDeepStrictEqual(present, entry) || !isOurServer(present))) return text;
      if (isWhitespace(text))
        return text + stringify({ [table]: { [SERVER_NAME]: entry } }).replaceAll("\n", lineEnding(text));
      return withServer(text, entry);
    },
    strip: (text) => (isOurServer(serverIn(text)) ? withServer(text, undefined) : text),
    isBlank: isWhitespace,
  };
}
