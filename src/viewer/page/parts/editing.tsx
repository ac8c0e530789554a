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

interface EditorProps {
  text: string;
  onSave(text: string): void;
  onCancel(): void;
}

function Editor({ text, onSave, onCancel }: EditorProps): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState(text);
  useEffect(() => area.current?.focus(), []);
  return (
    <div class="editor">
      <textarea
        ref={area}
        aria-label="Text"
        rows={Math.min(28, draft.split("\n").length + 3)}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && onSave(draft)}
      />
      <div class="actions">
        <button type="button" class="primary" onClick={() => onSave(draft)}>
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
  // The text as it was when editing began, by which the server can tell that someone else has changed it.
  const [was, setWas] = useState<string>();
  const close = (): void => {
    setWas(undefined);
    focusOn("main");
  };
  const act = async (action: string): Promise<void> => {
    if (action === "edit") setWas(text);
    else if ((await send(pathOf(page, id), { action })) && action === "forget") location.replace(href(page));
  };
  const save = async (edited: string): Promise<void> => {
    if (await send(pathOf(page, id), { action: "edit", text: edited, was })) close();
  };
  const buttons = actions.map((action, index) => (
    // Keyed by position, so that the focus stays when "Pin" turns into "Unpin".
    <button key={index} type="button" data-action={action} onClick={() => act(action)}>
      {titles?.[action] ?? capitalised(action)}
    </button>
  ));
  if (was !== undefined) return { buttons: undefined, editor: <Editor text={was} onSave={save} onCancel={close} /> };
  return { buttons: <div class="actions">{buttons}</div>, editor: undefined };
}
