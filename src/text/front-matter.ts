import { parse } from "yaml";

/** Scalars stay strings, so a hash never becomes a number. */
export function parseYaml(text: string): unknown {
  return parse(text, { schema: "failsafe", logLevel: "error" });
}

function isYaml(text: string): boolean {
  try {
    // A line such as `kind:fact` is valid by itself, as a string.
    return typeof parseYaml(text) !== "string";
  } catch {
    return false;
  }
}

/** A key or a list's dash, and its value with any further lines. */
const ENTRY = /^([ ]*(?:- +)?[\w-]+ *:(?= )|[\w-]+:|[ ]*-(?= ))[ ]*(\S[\s\S]*)$/;

function quoteValue(entry: string): string {
  const [, lead, typed] = ENTRY.exec(entry.trimEnd()) ?? [];
  if (!lead || !typed || isYaml(entry)) return entry;
  const value = typed.replace(/\s*\n\s*/g, " ");
  // A bracket that is never closed is a mistake, and should be named as one.
  if (/^\[[^\]]*$|^\{[^}]*$/.test(value)) return entry;
  const items = /^\[([^[\]]*)\]$/.exec(value)?.[1];
  return `${lead} ${JSON.stringify(items ? splitList(items) : value)}`;
}

/** The items of `a.js, "b.js", src/*.{ts,tsx}`. */
export function splitList(text: string): string[] {
  const items = text.match(/(?:\{[^{}]*\}|[^,;\n])+/g) ?? [];
  return items.map((item) => item.trim().replace(/^(["'`])(.*)\1$/, "$2")).filter(Boolean);
}

/**
 * Front matter with quotes around the values that YAML would refuse without them, such as a glob that starts with a star
 * or a title with a colon. People and models type those, and hosts accept them. What is valid is left as it is.
 */
export function withValuesQuoted(header: string): string {
  const fields = header
    .replaceAll("\u00a0", " ")
    .replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length))
    .split(/\n(?=[^\s-])/);
  const mend = (field: string): string => {
    if (isYaml(field)) return field;
    return ENTRY.test(field) ? quoteValue(field) : field.split("\n").map(quoteValue).join("\n");
  };
  return fields.map(mend).join("\n");
}

/** Front matter as people type it. It throws where quotes do not make it valid. */
export function parseHeader(header: string): unknown {
  try {
    const parsed = parseYaml(header);
    if (typeof parsed !== "string") return parsed;
  } catch {
    // Most headers are valid, and are parsed only once.
  }
  return parseYaml(withValuesQuoted(header));
}
