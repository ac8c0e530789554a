import type { JSX } from "preact";
import { figure, percent } from "../format.ts";
import { Swatch } from "./badges.tsx";

export interface Column {
  label: string;
  /** One for each series, stacked from the bottom. */
  values: number[];
  to?: string;
  shaded?: boolean;
}

interface PlotProps {
  series: { name: string; colour: string }[];
  columns: Column[];
  /** What a shaded column is. */
  shading?: string;
}

const MOST_LABELLED = 5;

/** The least even number of the form 2, 4, 6, 8, 10, 20… that is not below the value, so that its half is round too. */
function axisTop(value: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value)));
  return Math.max(step, Math.ceil(value / step) * step);
}

export function Plot({ series, columns, shading }: PlotProps): JSX.Element {
  const labelsEach = columns.length <= MOST_LABELLED;
  const labelled = labelsEach ? columns : [columns[0], columns.at(-1)];
  const top = axisTop(Math.max(1, ...columns.map(({ values }) => values.reduce((sum, value) => sum + value, 0))));
  const describe = ({ label, values }: Column): string =>
    [label, ...series.map(({ name }, index) => `${name}: ${figure(values[index] ?? 0)}`)].join("\n");
  return (
    <figure class="plot card">
      <figcaption class="meta">
        {series.map(({ name, colour }) => (
          <Swatch key={name} colour={colour}>
            {name}
          </Swatch>
        ))}
        {shading && columns.some(({ shaded }) => shaded) && <Swatch colour="var(--shade)">{shading}</Swatch>}
      </figcaption>
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((mark) => (
          <span key={mark}>{figure(mark)}</span>
        ))}
      </div>
      <div class="columns">
        {columns.map((column, index) => (
          <a
            key={index}
            class="column"
            data-shaded={column.shaded}
            href={column.to}
            title={describe(column)}
            tabIndex={-1}
          >
            {series.map(({ name, colour }, layer) => (
              <i key={name} style={{ height: percent(column.values[layer] ?? 0, top), background: colour }} />
            ))}
          </a>
        ))}
      </div>
      <div class="axis" data-each={labelsEach}>
        {labelled.map((column, index) => (
          <span key={index}>{column?.label}</span>
        ))}
      </div>
    </figure>
  );
}
