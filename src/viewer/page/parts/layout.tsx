import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { capitalised } from "../format.ts";
import { href } from "../route.ts";
import { restoreScroll } from "../scroll.ts";
import type { Loaded } from "../server.ts";
import { Prose } from "./text.tsx";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

interface HeaderProps extends Titled {
  /** The list that this item belongs to. */
  parent?: string;
  code?: boolean;
  actions?: ComponentChildren;
}

export function Header({ title, parent, code, actions, children }: HeaderProps): JSX.Element {
  useEffect(() => {
    document.title = `${title.slice(0, 60)} · Carryover`;
  }, [title]);
  return (
    <header class="header">
      {parent && (
        <a class="back" href={href(parent)}>
          ← {capitalised(parent)}
        </a>
      )}
      <div class="headline">
        <h1 class={code ? "mono" : undefined}>{title}</h1>
        {actions}
      </div>
      <div class="meta">{children}</div>
    </header>
  );
}

export function Section({ title, note, children }: Titled & { note?: string }): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {note && (
        <p class="note">
          <Prose text={note} />
        </p>
      )}
      {children}
    </section>
  );
}

export function Empty({ title, children }: { title: string; children: string }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <Prose text={children} />
    </div>
  );
}

export function NoMatch(): JSX.Element {
  return <Empty title="Nothing matches">Try fewer words, or clear a filter.</Empty>;
}

/** Shows a view once it has come, or why it has not. */
export function Await<View>(props: { loaded: Loaded<View>; children(view: View): ComponentChildren }): JSX.Element {
  const { view, error, busy } = props.loaded;
  const hasCome = view !== undefined;
  useEffect(() => {
    if (hasCome) restoreScroll();
  }, [hasCome]);
  return (
    <div class="loaded" aria-busy={busy}>
      {error && <Empty title={view ? "This may be out of date" : "This cannot be shown"}>{error}</Empty>}
      {view && props.children(view)}
      {!view && !error && <p class="note">Loading…</p>}
    </div>
  );
}

/** Names with their values. A name that has none is left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts card">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function BrokenFiles({ broken }: { broken: { file: string; problem: string }[] }): JSX.Element[] {
  return broken.map(({ file, problem }) => (
    <p key={file} class="callout">
      <code>{file}</code> is skipped. {problem}
    </p>
  ));
}

interface RowProps {
  /** Without it the row is not a link. */
  to?: string;
  /** Goes at the far end. */
  end?: ComponentChildren;
  meta?: ComponentChildren;
  children: ComponentChildren;
}

export function Row({ to, end, meta, children }: RowProps): JSX.Element {
  const Tag = to ? "a" : "div";
  return (
    <li>
      <Tag class="row" href={to} tabIndex={to ? undefined : -1} data-row>
        <div class="body">
          {children}
          {meta && <div class="meta">{meta}</div>}
        </div>
        {end && <div class="end">{end}</div>}
      </Tag>
    </li>
  );
}
