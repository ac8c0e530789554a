import { diffChars } from "diff";
import { fingerprint } from "../../project/text.ts";

/**
 * What stripping our part does not put back: an empty list that we filled, a missing last newline. It is kept in
 * place of a copy of the file, because settings files hold keys.
 */
export interface Residue {
  /** The fingerprint of the stripped text that the splices apply to. */
  base: string;
  splices: [offset: number, removed: number, inserted: string][];
}

export function residueOf(stripped: string, original: string): Residue {
  const splices: Residue["splices"] = [];
  let offset = 0;
  for (const { value, added, removed } of diffChars(stripped, original)) {
    if (added) splices.push([offset, 0, value]);
    if (removed) splices.push([offset, value.length, ""]);
    if (!added) offset += value.length;
  }
  return { base: fingerprint(stripped), splices };
}

/** The original text, unless the user has changed the file since: then their change stands. */
export function restore(stripped: string, { base, splices }: Residue): string {
  if (fingerprint(stripped) !== base) return stripped;
  return splices.reduceRight(
    (text, [at, removed, inserted]) => text.slice(0, at) + inserted + text.slice(at + removed),
    stripped,
  );
}
