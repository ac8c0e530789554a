import type { JSX } from "preact";
import { HOST_NAMES, hostTitle } from "../../../hosts/names.ts";
import { TRUST_LEVELS, type Trust } from "../../../learning/skills/skill.ts";

export type Tone = "good" | "bad" | "warn" | "accent";

const TONES = new Map<string, Tone>([
  ...["passed", "resolved", "current", "active"].map((word) => [word, "good"] as const),
  ...["failed", "open", "contradicted"].map((word) => [word, "bad"] as const),
  ...["stale", "pending", "flaky"].map((word) => [word, "warn"] as const),
  ["pinned", "accent"],
]);

const COLOURS = 7;

/** A word for a state, in the colour that the word has everywhere. */
export function Badge({ children, tone = TONES.get(children) }: { children: string; tone?: Tone }): JSX.Element {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** One of the palette's colours, for telling things apart. */
export function series(index: number): string {
  return `var(--series-${index % COLOURS})`;
}

export function colourOfHost(host: string): string {
  const known = (HOST_NAMES as string[]).indexOf(host);
  return series(known < 0 ? COLOURS - 1 : known);
}

export function Swatch({ colour, children }: { colour: string; children: string }): JSX.Element {
  return (
    <span class="swatch" style={{ "--colour": colour }}>
      {children}
    </span>
  );
}

export function Host({ host }: { host: string }): JSX.Element {
  return <Swatch colour={colourOfHost(host)}>{hostTitle(host)}</Swatch>;
}

export function TrustMeter({ trust }: { trust: Trust }): JSX.Element {
  const reached = TRUST_LEVELS.indexOf(trust);
  return (
    <span class="trust">
      {TRUST_LEVELS.slice(1).map((level, index) => (
        <i key={level} data-reached={index < reached} />
      ))}
      {trust}
    </span>
  );
}
