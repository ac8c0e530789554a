import { parseDocument, stringify } from "yaml";
import { parseDate } from "../project/dates.ts";
import { CarryoverError, messageOf, oneOf } from "../project/errors.ts";
import { asObject, asString, asStrings, isObject, type JsonObject } from "../project/json.ts";
import { toSlashes } from "../project/paths.ts";
import { parseHeader, parseYaml, splitList, withValuesQuoted } from "../text/front-matter.ts";
import { parseEnforce } from "./enforce.ts";
import { type Anchor, BASES, KINDS, type MemoryRecord, MOMENTS, type Quote } from "./record.ts";

export const MAX_RECORD_BYTES = 64 * 1024;

const KNOWN_KEYS = new Set("id kind basis created source paths applies supersedes pinned triggers".split(" "));
const FRONT_MATTER = /^\s*---[ \t]*\n([\s\S]*?)^(?:---|\.\.\.)[ \t]*$/m;

function invalid(message: string): never {
  throw new CarryoverError("INVALID_FILE", message);
}

/** Splits Markdown into its YAML front matter and its body. */
export function splitFrontMatter(source: string): { header: JsonObject; body: string } {
  const text = source.replace(/\r\n?/g, "\n");
  if (text.includes("\0")) invalid("It is not UTF-8 text. Save it as UTF-8.");
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0 && /^>{7} /m.test(text)) {
    invalid(`Line ${text.slice(0, conflict).split("\n").length} has conflict markers. Resolve them.`);
  }
  const match = text.trimStart().startsWith("---") && FRONT_MATTER.exec(text.trimStart());
  if (!match)
    invalid('It has no front matter. Start it with "---", "kind: fact" and "---", each on a line of its own.');
  try {
    const header = asObject(parseHeader(match[1] ?? ""));
    return { header, body: text.trimStart().slice(match[0].length).trim() };
  } catch (error) {
    return invalid(`Its front matter is not valid YAML: ${messageOf(error).split("\n")[0]}`);
  }
}

/** A list, which people also type on one line with commas. */
function listOf(value: unknown): unknown[] {
  return typeof value === "string" ? splitList(value) : [value].flat();
}

function parseAnchors(value: unknown): Anchor[] {
  return listOf(value).flatMap((entry) => {
    const path = (asString(entry) ?? asString(asObject(entry).path))?.trim();
    const hash = asString(asObject(entry).hash);
    return path ? { path: toSlashes(path).replace(/^\.?\/|\/$/g, ""), ...(hash && { hash }) } : [];
  });
}

function parseFlag(key: string, value = ""): boolean {
  if (/^(?:true|yes|on|y|1)$/i.test(value)) return true;
  return /^(?:false|no|off|n|0|)$/i.test(value) ? false : invalid(`"${key}: ${value}" must be true or false.`);
}

function stringsOf(value: unknown): Record<string, string> | undefined {
  if (!isObject(value)) return undefined;
  const entries = Object.entries(value).filter(([, field]) => typeof field === "string");
  return Object.fromEntries(entries.map(([key, field]) => [key.toLowerCase(), String(field)]));
}

function parseQuote(value: unknown): Quote {
  const { text, at, session, step } = stringsOf(value) ?? {};
  if (!text || !at || !session) invalid('A quote needs "text", "at" and "session".');
  return { text, at: parseDate(at), session, ...(step && { step }) };
}

const LENIENT_KEYS: Record<string, (value: unknown) => unknown> = {
  contradicts: (value) => asStrings(value).filter(Boolean),
  suggested: (value) => parseFlag("suggested", String(value)),
  quotes: (value) => [value].flat().map(parseQuote),
  when: (value) =>
    String(value)
      .split(",")
      .map((moment) => oneOf("when", moment.trim(), MOMENTS)),
  enforce: parseEnforce,
};

/**
 * Takes these keys out of `extra`. A value that cannot be read stays there and the record still loads, because a
 * person may have used the key for something of their own.
 */
function takeLenientKeys(extra: JsonObject): Partial<MemoryRecord> {
  const taken: JsonObject = {};
  for (const key of Object.keys(extra)) {
    const name = key.toLowerCase();
    if (!Object.hasOwn(LENIENT_KEYS, name)) continue;
    try {
      taken[name] = LENIENT_KEYS[name]?.(extra[key]);
      delete extra[key];
    } catch (error) {
      if (!(error instanceof CarryoverError)) throw error;
    }
  }
  return taken;
}

/** Reads a record. Only `kind` and a body are required: a person wrote whatever has no `basis`. */
export function parseRecord(source: string, fallbackId: string): MemoryRecord {
  const { header, body } = splitFrontMatter(source);
  const known: JsonObject = {};
  const extra: JsonObject = {};
  for (const [key, value] of Object.entries(header)) {
    // The flag is `--path`, and people write the key after it.
    const name = key.toLowerCase().replace(/^path$/, "paths");
    if (KNOWN_KEYS.has(name)) known[name] = value;
    else extra[key] = value;
  }
  const field = (key: string): string | undefined => asString(known[key])?.trim() || undefined;
  const created = field("created");
  if (field("applies")) invalid('"applies" must name its condition, as in "applies: { platform: linux }".');
  return {
    id: field("id") ?? fallbackId,
    kind: oneOf("kind", field("kind") ?? invalid(`It has no "kind". Use one of: ${KINDS.join(", ")}.`), KINDS),
    basis: oneOf("basis", field("basis") ?? "user", BASES),
    text: body || invalid("It has no text below its front matter."),
    created: created && parseDate(created),
    source: stringsOf(known.source),
    paths: parseAnchors(known.paths),
    applies: stringsOf(known.applies),
    supersedes: asStrings(listOf(known.supersedes)).filter(Boolean),
    pinned: parseFlag("pinned", field("pinned")),
    triggers: asStrings(known.triggers).filter(Boolean),
    ...takeLenientKeys(extra),
    extra,
  };
}

/** The user's quoted words are left out unless the file is `local`, so that no way of publishing can carry them. */
export function formatRecord(record: MemoryRecord, { local = false } = {}): string {
  const unlessEmpty = <T>(list: T[] = []): T[] | undefined => (list.length > 0 ? list : undefined);
  const header = {
    id: record.id,
    kind: record.kind,
    basis: record.basis,
    created: record.created,
    source: record.source,
    paths: unlessEmpty(record.paths.map((anchor) => (anchor.hash ? anchor : anchor.path))),
    applies: record.applies,
    supersedes: unlessEmpty(record.supersedes),
    contradicts: unlessEmpty(record.contradicts),
    pinned: record.pinned || undefined,
    suggested: (local && record.suggested) || undefined,
    when: unlessEmpty(record.when),
    enforce: record.enforce,
    quotes: local ? unlessEmpty(record.quotes) : undefined,
    triggers: unlessEmpty(record.triggers),
    ...record.extra,
  };
  return `---\n${stringify(header, { lineWidth: 0, aliasDuplicateObjects: false })}---\n\n${record.text}\n`;
}

/** A record's file with these keys set, or removed where they are undefined. The rest of it stays as it was written. */
export function withKeys(source: string, keys: Partial<MemoryRecord>): string {
  const text = source.replace(/\r\n?/g, "\n").trimStart();
  const [whole = "", header = ""] = FRONT_MATTER.exec(text) ?? [];
  const document = parseDocument(withValuesQuoted(header), { schema: "failsafe" });
  for (const [key, value] of Object.entries(keys)) {
    if (value === undefined) document.delete(key);
    else document.set(key, document.createNode(parseYaml(stringify(value))));
  }
  return `---\n${document.toString({ lineWidth: 0 })}---${text.slice(whole.length)}`;
}
