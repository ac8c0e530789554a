import { useEffect, useState } from "preact/hooks";
import { noteScroll } from "./scroll.ts";

export type Query = Record<string, string | number | undefined>;

/** What the address's fragment says: `#/sessions/ID?step=3`. Every item and every filter has an address. */
export interface Route {
  page: string;
  id?: string;
  query: Record<string, string>;
}

export function pathOf(page: string, id?: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
  return `${page}${id ? `/${encodeURIComponent(id)}` : ""}${search}`;
}

export function href(page: string, id?: string, query?: Query): string {
  return `#/${pathOf(page, id, query)}`;
}

function currentRoute(): Route {
  const [, page = "", id = "", search] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  // Unlike decodeURIComponent, this does not throw on an address that was cut short.
  const decoded = new URLSearchParams(`id=${id}`).get("id") || undefined;
  return { page: page || "now", id: decoded, query: Object.fromEntries(new URLSearchParams(search)) };
}

/** Changes filters without adding to the browser's history. */
export function setQuery(changes: Query): void {
  const { page, id, query } = currentRoute();
  location.replace(href(page, id, { ...query, ...changes }));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => {
      noteScroll();
      setRoute(currentRoute());
    };
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

export type ListProps = Pick<Route, "query">;
export type ItemProps = ListProps & { id: string };
