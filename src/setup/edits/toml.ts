import { isDeepStrictEqual } from "node:util";
import { patch } from "@decimalturn/toml-patch";
import { parse, stringify, TomlError } from "smol-toml";
import { SERVER_NAME, type Server } from "../../hosts/wiring/profile.ts";
import { isOurServer } from "../../hosts/wiring/recognise.ts";
import { CarryoverError } from "../../project/errors.ts";
import { asObject, type JsonObject } from "../../project/json.ts";
import { appendParagraph, type Edit, isWhitespace, lineEnding } from "./edit.ts";

/** An MCP server in a TOML settings file. */
export function tomlSettings(file: string, { table, entry }: Server): Edit {
  const ownTable = stringify({ [table]: { [SERVER_NAME]: entry } }).trim();

  function read(text: string): JsonObject {
    try {
      return structuredClone(parse(text));
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      throw new CarryoverError("INVALID_FILE", `${file}:${error.line} is not valid TOML. Fix it, then retry.`);
    }
  }

  const serverIn = (text: string): unknown => asObject(read(text)[table])[SERVER_NAME];

  /** Sets or removes our server. Nothing is written that a second parser reads differently. */
  function patched(text: string, server?: JsonObject): string {
    const { [table]: servers, ...rest } = read(text);
    const { [SERVER_NAME]: _ours, ...others } = asObject(servers);
    const listed = server ? { ...others, [SERVER_NAME]: server } : others;
    const wanted = Object.keys(listed).length > 0 ? { ...read(text), [table]: listed } : rest;
    // The library would make the line ends alike too, but with a warning of its own.
    const result = patch(text.replace(/\r?\n/g, lineEnding(text)), wanted, {
      trailingComma: false,
      inlineTableStart: 2,
    });
    const { [table]: written = {}, ...kept } = read(result);
    if (isDeepStrictEqual([written, kept], [listed, rest])) return result;
    throw new CarryoverError("INVALID_FILE", `${file} cannot be changed safely. Carryover's part is:\n${ownTable}\n`);
  }

  return {
    add(text) {
      const servers = read(text)[table] ?? {};
      if (servers !== asObject(servers)) {
        throw new CarryoverError("INVALID_FILE", `${file}: "${table}" must be a table. Fix it, then retry.`);
      }
      const present = serverIn(text);
      if (present !== undefined)
        return isOurServer(present) && !isDeepStrictEqual(present, entry) ? patched(text, entry) : text;
      // A table that was written in braces cannot be added to under a heading.
      const isInline = new RegExp(`^[ \\t]*"?${table}"?[ \\t]*=`, "m").test(text);
      return isInline ? patched(text, entry) : appendParagraph(text, ownTable.split("\n"));
    },
    strip: (text) => (isOurServer(serverIn(text)) ? patched(text) : text),
    isBlank: isWhitespace,
  };
}
