import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { capitalised } from "../format.ts";
import { focusOn } from "../keyboard.ts";
import { href, pathOf } from "../route.ts";
import { ChangesContext } from "../server.ts";

interface Item {
  page: string;
  id: string;
  /** What an edit starts from. */
  text: string;
  actions: string[];
  titles?: Record<string, string>;
}

interface Draft {
  text: string;
  /** The text as it was when editing began, by which the server can tell that someone else has changed it. */
  was: string;
}

/** Unsaved edits by item, so that a visit to another page loses no typing. */
const drafts = new Map<string, Draft>();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ text, was }) => text !== was)) event.preventDefault();
});

interface EditorProps {
  text: string;
  onType(text: string): void;
  onSave(): void;
  onCancel(): void;
}

function Editor({ text, onType, onSave, onCancel }: EditorProps): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => area.current?.focus(), []);
  return (
    <div class="editor">
      <textarea
        ref={area}
        aria-label="Text"
        rows={Math.min(28, text.split("\n").length + 3)}
        value={text}
        onInput={(event) => onType(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && onSave()}
      />
      <div class="actions">
        <button type="button" class="primary" onClick={onSave}>
          Save
        </button>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </div>
  );
}

/** An item's buttons, and its editor while that is open. Nothing asks "are you sure", since all can be undone. */
export function useActions({ page, id, text, actions, titles }: Item): Record<"buttons" | "editor", ComponentChildren> {
  const { send } = useContext(ChangesContext);
  const path = pathOf(page, id);
  const [draft, showDraft] = useState(drafts.get(path));
  const setDraft = (next?: Draft): void => {
    if (next) drafts.set(path, next);
    else drafts.delete(path);
    showDraft(next);
  };
  const close = (): void => {
    setDraft(undefined);
    focusOn("main");
  };
  const act = async (action: string): Promise<void> => {
    if (action === "edit") setDraft({ text, was: text });
    else if ((await send(path, { action })) && action === "forget") location.replace(href(page));
  };
  const save = async (): Promise<void> => {
    if (await send(path, { action: "edit", ...drafts.get(path) })) close();
  };
  const buttons = actions.map((action, index) => (
    // Keyed by position, so that the focus stays when "Pin" turns into "Unpin".
    <button key={index} type="button" data-action={action} onClick={() => act(action)}>
      {titles?.[action] ?? capitalised(action)}
    </button>
  ));
  if (!draft) return { buttons: <div class="actions">{buttons}</div>, editor: undefined };
  const type = (typed: string): void => setDraft({ ...draft, text: typed });
  return { buttons: undefined, editor: <Editor text={draft.text} onType={type} onSave={save} onCancel={close} /> };
}
