import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ProjectView } from "../../views/project.ts";
import { capitalised } from "../format.ts";
import { PAGES } from "../pages/pages.ts";
import { href } from "../route.ts";
import { useView } from "../server.ts";

const THEMES = ["system", "light", "dark"];

const KEYS = { "j k": "Next, previous", "/": "Search", u: "Undo" };

function ThemeButton(): JSX.Element {
  const [theme, setTheme] = useState(() => localStorage.getItem("theme") ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("theme", theme);
  }, [theme]);
  return (
    <button type="button" onClick={() => setTheme(THEMES[THEMES.indexOf(theme) + 1] ?? "system")}>
      Theme: {theme}
    </button>
  );
}

export function Sidebar({ current, onUndo }: { current: string; onUndo: () => void }): JSX.Element {
  const { view: project } = useView<ProjectView>("project");
  return (
    <aside class="sidebar">
      <div class="brand">
        <img src="icon.svg" alt="" width={32} height={32} />
        <div>
          <strong>Carryover</strong>
          <span>{[project?.name, project?.branch].filter(Boolean).join(" · ")}</span>
        </div>
      </div>
      <nav aria-label="Pages">
        {PAGES.map(({ name, icon }, index) => (
          <a key={name} href={href(name)} aria-current={name === current ? "page" : undefined}>
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path d={icon} />
            </svg>
            {capitalised(name)}
            <kbd>{index + 1}</kbd>
          </a>
        ))}
      </nav>
      <dl class="keys">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{meaning}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <div class="tools">
        {project?.undoable && (
          <button type="button" title={project.undoable} onClick={onUndo}>
            Undo last change
          </button>
        )}
        <ThemeButton />
      </div>
    </aside>
  );
}
