const MOST = { lines: 12, characters: 200 };

/** A line of a report that shows a value: of a diff, of an expected and a received one, or of both at once. */
const VALUE =
  /^\s*(?:E +)?(?:[-+] ?(?!actual|expected|Expected|Received)[^\s+-]|[-+] {2}|(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|left|right|got)[\w ]{0,12}:|\S+ [!=]==? \S+$)/;

/** An assertion's first line that is the same whatever was compared. */
export function isStockMessage(message: string): boolean {
  return message.endsWith(":") || message.includes("expect(") || message.endsWith("` failed");
}

/** The values that a report shows in the lines after its message. */
export function comparedAfter(lines: readonly string[], index: number): string | undefined {
  const shown = lines.slice(index + 1, index + 1 + MOST.lines);
  const end = shown.findIndex((line) => line.trimStart().startsWith("at "));
  const values = shown.slice(0, end < 0 ? undefined : end).filter((line) => VALUE.test(line));
  return (
    values
      .slice(0, values[0]?.includes("==") ? 1 : 2)
      .map((line) => line.trim())
      .join(" ")
      .slice(0, MOST.characters) || undefined
  );
}
