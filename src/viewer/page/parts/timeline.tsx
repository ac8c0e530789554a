import type { ComponentChildren, JSX } from "preact";
import { day, dayAndClock, grouped, percent } from "../format.ts";

export interface Span {
  from: string;
  until?: string;
  colour: string;
  title: string;
  to: string;
}

interface TimelineProps {
  lanes: [name: string, spans: Span[]][];
  /** The legend. */
  children?: ComponentChildren;
}

const DAYS_WITH_CLOCK_MS = 3 * 86_400_000;

function timesOf({ from, until = from }: Span): [number, number] {
  return [Date.parse(from), Date.parse(until)];
}

/** No span may hide another: each colour has a track of its own, on which the short lie above the long. */
function tracksOf(spans: Span[]): [colour: string, spans: Span[]][] {
  const lengthOf = (span: Span): number => timesOf(span).reduce((from, until) => until - from);
  const longestFirst = spans.toSorted((a, b) => lengthOf(b) - lengthOf(a));
  return grouped(longestFirst, ({ colour }) => colour).sort(([a], [b]) => a.localeCompare(b));
}

/** Spans along one axis of time. The list that goes with it is the way in for a keyboard. */
export function Timeline({ lanes, children }: TimelineProps): JSX.Element {
  const times = lanes.flatMap(([, spans]) => spans.flatMap(timesOf)).filter(Number.isFinite);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  const label = end - start < DAYS_WITH_CLOCK_MS ? dayAndClock : day;
  const styleOf = (span: Span): Record<string, string> => {
    const [from, until] = timesOf(span);
    return {
      left: percent(from - start, end - start),
      width: percent(until - from, end - start),
      background: span.colour,
    };
  };
  return (
    <figure class="timeline card">
      {children && <figcaption class="meta">{children}</figcaption>}
      {lanes.map(([name, spans]) => (
        <div key={name} class="lane">
          <span title={name}>{name}</span>
          {tracksOf(spans).map(([colour, track]) => (
            <div key={colour}>
              {track.map((span) => (
                <a key={span.to} href={span.to} title={span.title} style={styleOf(span)} tabIndex={-1}>
                  <span class="unseen">{span.title}</span>
                </a>
              ))}
            </div>
          ))}
        </div>
      ))}
      <div class="axis">
        {[...new Set([start, (start + end) / 2, end].map(label))].map((text) => (
          <span key={text}>{text}</span>
        ))}
      </div>
    </figure>
  );
}
