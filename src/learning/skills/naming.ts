import { fingerprint } from "../../project/text.ts";

/** Leaves room for a suffix within the 64 characters of a name. */
const NAME_LENGTH = 60;

/** Some hosts show an agent nothing but the name, so the name is the trigger: `use-when-adding-migration`. */
export function nameFor(occasion: string, prefix: string[] = ["use-when"]): string {
  const words = (
    occasion
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .replace(/^(?:\W*use\W+when\b)+/, "")
      .match(/[a-z0-9]+/g) ?? []
  ).filter((word) => !/^(?:a|an|the|here)$/.test(word));
  const name = [...prefix, ...(words.length > 0 ? words : [fingerprint(occasion).slice(0, 8)])].join("-");
  const cut = name.length > NAME_LENGTH ? name.slice(0, NAME_LENGTH + 1).replace(/-[^-]*$/, "") : name;
  return cut.replace(/(?:-(?:and|or|of|to|in|on|for|with|from|that))+$/, "");
}
