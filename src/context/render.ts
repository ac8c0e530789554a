import { oneLine } from "../project/text.ts";
import type { Candidate } from "./candidate.ts";
import { KINDS_OF_LINE } from "./kinds.ts";

const MAX_LINE_CHARACTERS = 1_400;

function attributionOf({ kind, basis, tags = [], attribution }: Candidate): string {
  const goesWithoutSaying = KINDS_OF_LINE[kind].plain && basis === "observed" && tags.length === 0;
  return attribution ?? (goesWithoutSaying ? "" : [basis, ...tags].join(", "));
}

/** "Label: body [basis, tags]". Stored text can neither close the frame nor start a line of its own. */
export function render(candidate: Candidate): string {
  const label = candidate.label ?? KINDS_OF_LINE[candidate.kind].label;
  const attribution = attributionOf(candidate);
  const text = [label && `${label}:`, oneLine(candidate.body, MAX_LINE_CHARACTERS), attribution && `[${attribution}]`];
  return oneLine(text.filter(Boolean).join(" "), 2 * MAX_LINE_CHARACTERS).replace(/<(?=\s*\/?\s*carryover)/gi, "‹");
}
