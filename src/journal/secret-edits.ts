import { resolve } from "node:path";
import { readBytes, statOf } from "../project/files.ts";
import { redact } from "./redact.ts";
import { isSecretManifest, namesSecretsFile } from "./secrets/files.ts";

const MOST_FILE_BYTES = 1024 * 1024;
const MOST_PLACES = 20;
const MOST_CONTEXT_CHARACTERS = 200;

/** The first line that each replacement removes, and the first that it adds. Only these can start inside a line. */
const REPLACEMENT = /^(?=[+-])(?:-(.*)(?:\n-.*)*\n?)?(?:\+(.*)(?:\n\+.*)*)?/gm;

function textOf(file: string): string {
  try {
    return statOf(file)?.isFile() ? readBytes(file, 0, MOST_FILE_BYTES).toString() : "";
  } catch {
    // The edit is then judged as one whose file is gone.
    return "";
  }
}

/** For each place where the file has the fragment: what leads up to it from the line before, and the rest of its line. */
function surroundings(text: string, fragment: string): [before: string, after: string][] {
  const found: [string, string][] = [];
  for (let at = text.indexOf(fragment); at >= 0 && found.length < MOST_PLACES; at = text.indexOf(fragment, at + 1)) {
    const end = at + fragment.length;
    const before = text.slice(Math.max(0, at - MOST_CONTEXT_CHARACTERS), at).split("\n");
    found.push([before.slice(-2).join("\n"), text.slice(end, end + MOST_CONTEXT_CHARACTERS).split("\n")[0] ?? ""]);
  }
  return found;
}

function replacesSecret(text: string, removed = "", added = ""): boolean {
  const fragments = [removed, added].filter((fragment) => fragment.trim() && redact(fragment) === fragment);
  const places = added.trim() ? surroundings(text, added) : [];
  // With its line unknown, as in an old transcript, a lone word or string could be anything.
  if (places.length === 0) return /^(?:\S{6,}|(["']).{6,}\1)$/.test(removed) && !/[=:({] /.test(added);
  return places.some(([before, after]) =>
    fragments.some((fragment) => {
      const count = (whole: string): number => whole.split(fragment).length;
      return count(redact(before + fragment + after)) < count(before + fragment + after);
    }),
  );
}

/**
 * Whether a diff must be left out: it is of a secrets file, or it replaces a secret without showing its name. Hosts
 * report only the text that was replaced, so the rest of the line is looked up in the file.
 */
export function editsSecret(root: string, paths: readonly string[], diff: string): boolean {
  if (paths.some(namesSecretsFile)) return true;
  const text = paths.map((path) => textOf(resolve(root, path))).join("\n");
  if (paths.some((path) => /\.(?:ya?ml|json)$/i.test(path)) && isSecretManifest(`${text}\n${diff}`)) return true;
  return [...diff.matchAll(REPLACEMENT)].some(([, removed, added]) => replacesSecret(text, removed, added));
}
