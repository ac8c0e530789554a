export function figure(amount: number): string {
  return amount.toLocaleString("en");
}

export function plural(amount: number, noun: string): string {
  return `${figure(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function times(amount: number): string {
  return amount === 1 ? "once" : `${figure(amount)} times`;
}

export function capitalised(text: string): string {
  return text.replace(/^./, (letter) => letter.toUpperCase());
}

function formatter(options: Intl.DateTimeFormatOptions): (time: string | number) => string {
  const format = new Intl.DateTimeFormat(undefined, options);
  return (time) => (Number.isNaN(new Date(time).getTime()) ? "" : format.format(new Date(time)));
}

export const day = formatter({ dateStyle: "medium" });
export const clock = formatter({ timeStyle: "short" });
export const dayAndClock = formatter({ dateStyle: "medium", timeStyle: "short" });

export function duration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** A share of a length, for a style. */
export function percent(part: number, whole: number): string {
  return `${whole > 0 ? (100 * part) / whole : 0}%`;
}

/** Items under their keys, in the order in which the keys first come. */
export function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}
