import { mergeLines } from "../../text/merge.ts";

/** The lines of the front matter, with its closing line, and those of the body. */
function partsOf(text: string): [header: string[], body: string[]] {
  const lines = text.trim().split(/\r\n?|\n/);
  const end = lines.findIndex((line, index) => index > 0 && line.trim() === "---") + 1;
  return [lines.slice(0, end), lines.slice(end)];
}

/** A revision, with the changes that a person has made since the text was `learned`. Theirs win where both differ. */
export function mergeSkills(learned: string | undefined, edited: string, revised: string): string {
  const [[ourHeader, ourBody], [theirHeader, theirBody]] = [partsOf(edited), partsOf(revised)];
  // Of a skill that a person wrote, every line is theirs, so a revision can only add.
  const [header, body] = learned ? partsOf(learned) : [theirHeader, ourBody.filter((line) => theirBody.includes(line))];
  // Front matter that a person has touched stays whole, since a mixture may not be valid.
  const lines = [
    ...(header.join() === ourHeader.join() ? theirHeader : ourHeader),
    ...mergeLines(body, ourBody, theirBody),
    "",
  ];
  return lines.join(edited.includes("\r\n") ? "\r\n" : "\n");
}
