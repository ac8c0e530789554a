import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Done } from "../changes/undo-stack.ts";
import { focusOn, moveFocus, useKeys } from "./keyboard.ts";
import { PAGES } from "./pages/pages.ts";
import { Empty } from "./parts/layout.tsx";
import { Sidebar } from "./parts/sidebar.tsx";
import { Prose } from "./parts/text.tsx";
import { href, type Route, useRoute } from "./route.ts";
import { ask, type Changes, ChangesContext } from "./server.ts";

interface Notice extends Done {
  failed?: boolean;
  undoable?: boolean;
}

const NOTICE_MS = 10_000;
const SEARCH_FIELD = "input[type=search]";

function Page({ route }: { route: Route }): JSX.Element {
  const page = PAGES.find(({ name }) => name === route.page);
  if (page?.Item && route.id) return <page.Item id={route.id} query={route.query} />;
  if (page) return <page.List query={route.query} />;
  return <Empty title="There is no such page">Choose one from the menu.</Empty>;
}

function useChanges(setNotice: (notice: Notice) => void): Changes {
  const [version, setVersion] = useState(0);
  useEffect(() => {
    // Agents go on working while the window is in the background.
    const refresh = (): void => setVersion((last) => last + 1);
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  useEffect(() => {
    // By its second click, a button may have become its opposite, or another row's may have moved under the pointer.
    const dropRepeat = (event: MouseEvent): void => {
      if (event.detail > 1 && (event.target as Element).closest("button")) event.stopPropagation();
    };
    addEventListener("click", dropRepeat, true);
    return () => removeEventListener("click", dropRepeat, true);
  }, []);
  const underWay = useRef(new Set<string>());
  const send: Changes["send"] = async (path, change) => {
    const request = JSON.stringify([path, change]);
    if (underWay.current.has(request)) return false;
    underWay.current.add(request);
    const notice = await ask<Done>(path, { method: "POST", body: JSON.stringify(change) }).then(
      (done): Notice => ({ ...done, undoable: path !== "undo" }),
      (error: Error): Notice => ({ message: error.message, failed: true }),
    );
    underWay.current.delete(request);
    setNotice(notice);
    setVersion((last) => last + 1);
    return !notice.failed;
  };
  return { version, send };
}

export function App(): JSX.Element {
  const route = useRoute();
  const [notice, setNotice] = useState<Notice>();
  const changes = useChanges(setNotice);
  const undo = (): void => void changes.send("undo");
  const place = href(route.page, route.id);

  useEffect(() => {
    const timer = setTimeout(() => notice?.failed || setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  useEffect(() => {
    if (place) focusOn("main");
    scrollTo(0, 0);
  }, [place]);
  useKeys({
    ...Object.fromEntries(PAGES.map(({ name }, index) => [index + 1, () => location.assign(href(name))])),
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    "/": () => (document.querySelector(SEARCH_FIELD) ? focusOn(SEARCH_FIELD) : location.assign(href("sessions"))),
    u: undo,
    Escape: () => setNotice(undefined),
  });

  return (
    <ChangesContext.Provider value={changes}>
      <Sidebar current={route.page} onUndo={undo} />
      <main key={place} tabIndex={-1}>
        <Page route={route} />
      </main>
      <div role="status">
        {notice && (
          <div class="notice" data-failed={notice.failed}>
            <Prose text={notice.message} />
            {notice.undoable && (
              <button type="button" onClick={undo}>
                Undo
              </button>
            )}
            <button type="button" aria-label="Dismiss" onClick={() => setNotice(undefined)}>
              ×
            </button>
          </div>
        )}
      </div>
    </ChangesContext.Provider>
  );
}
