import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { capitalised } from "../format.ts";
import { type ListProps, setQuery } from "../route.ts";

// Each control reads and writes one key of the address's query.

interface ControlProps extends ListProps {
  name: string;
  label: string;
}

const TYPING_PAUSE_MS = 200;
const PAGE = 50;

export function isFiltered({ limit: _limit, ...filters }: ListProps["query"]): boolean {
  return Object.values(filters).some(Boolean);
}

export function rowsWanted(query: ListProps["query"]): number {
  return Number(query.limit) || PAGE;
}

export function Field({
  query,
  name,
  label,
  type = "search",
}: ControlProps & { type?: "search" | "number" }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const value = query[name] ?? "";
  useEffect(() => {
    // The address lags behind the typing, and must not overwrite it.
    if (input.current && timer.current === undefined) input.current.value = value;
  }, [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const typed = (): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => {
      timer.current = undefined;
      setQuery({ [name]: input.current?.value, limit: undefined });
    }, TYPING_PAUSE_MS);
  };
  const shared = { ref: input, placeholder: label, "aria-label": label, onInput: typed };
  return type === "search" ? <input type="search" {...shared} /> : <input type="number" min={1} {...shared} />;
}

interface ChoiceProps extends ControlProps {
  options: readonly string[];
  titleOf?(option: string): string;
}

export function Select({ query, name, label, options, titleOf = capitalised }: ChoiceProps): JSX.Element {
  return (
    <select
      aria-label={label}
      value={query[name] ?? ""}
      onChange={(event) => setQuery({ [name]: event.currentTarget.value, limit: undefined })}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {titleOf(option)}
        </option>
      ))}
    </select>
  );
}

/** A few choices side by side. `label` names the one that sets nothing. */
export function Tabs({ query, name, label, options, titleOf = capitalised }: ChoiceProps): JSX.Element {
  return (
    <div class="tabs">
      {["", ...options].map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === (query[name] ?? "")}
          onClick={() => setQuery({ [name]: option, limit: undefined, step: undefined })}
        >
          {option ? titleOf(option) : label}
        </button>
      ))}
    </div>
  );
}

export function ShowMore({ query }: ListProps): JSX.Element {
  return (
    <button type="button" class="more" onClick={() => setQuery({ limit: rowsWanted(query) + PAGE })}>
      Show more
    </button>
  );
}
