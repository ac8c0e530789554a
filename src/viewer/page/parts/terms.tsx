import type { JSX, TargetedSubmitEvent } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Milestone } from "../../../memory/enforce.ts";
import { type MemoryRecord, MOMENTS, type Moment } from "../../../memory/record.ts";
import { pathOf } from "../route.ts";
import { ChangesContext } from "../server.ts";

export const MOMENT_TITLES: Record<Moment, string> = {
  start: "At the start",
  commit: "Before a commit",
  push: "Before a push",
  pr: "Before a pull request",
  finish: "Before finishing",
  subject: "On its subject",
};

const MILESTONES: Milestone[] = ["commit", "push", "pr", "finish"];

/** Each form of `enforce`, with a label and an example for each of its texts. */
const FORMS: Record<string, { title: string; fields: Record<string, [label: string, example: string]> }> = {
  "": { title: "None: it only advises", fields: {} },
  command: {
    title: "Stop a command",
    fields: { command: ["Command", "npm install"], instead: ["Use instead", "optional"] },
  },
  edit: { title: "Stop an edit", fields: { edit: ["Path", "src/generated/**"] } },
  text: { title: "Stop added text", fields: { text: ["Text", "@ts-ignore"], in: ["Only in", "optional"] } },
  passes: { title: "Require a check", fields: { passes: ["Check", "make lint"] } },
};

type Props = Pick<MemoryRecord, "id" | "when" | "enforce"> & { onClose(): void };

/** Sets when a record is told, and what it enforces. */
export function TermsForm({ id, when = [], enforce, onClose }: Props): JSX.Element {
  const { send } = useContext(ChangesContext);
  const values: Record<string, string | undefined> = { ...enforce };
  const [form, setForm] = useState(Object.keys(FORMS).find((name) => name in values) ?? "");
  const save = async (event: TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    const rule = Object.fromEntries([...data].filter(([name]) => name !== "when"));
    const change = { action: "terms", when: data.getAll("when"), enforce: form ? rule : undefined };
    if (await send(pathOf("memory", id), change)) onClose();
  };
  return (
    <form class="terms card" onSubmit={save}>
      <fieldset>
        <legend>Tell it (with none: in the brief, and on its subject)</legend>
        {MOMENTS.map((moment) => (
          <label key={moment}>
            <input type="checkbox" name="when" value={moment} defaultChecked={when.includes(moment)} />
            {MOMENT_TITLES[moment]}
          </label>
        ))}
      </fieldset>
      <fieldset>
        <legend>Rule</legend>
        <select aria-label="Kind of rule" value={form} onChange={(event) => setForm(event.currentTarget.value)}>
          {Object.entries(FORMS).map(([name, { title }]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        {Object.entries(FORMS[form]?.fields ?? {}).map(([name, [label, example]]) => (
          <label key={name}>
            {label}
            <input name={name} defaultValue={values[name]} placeholder={example} required={name === form} />
          </label>
        ))}
        {form === "passes" && (
          <select name="before" aria-label="When it must have passed">
            {MILESTONES.map((moment) => (
              <option key={moment} value={moment} selected={moment === values.before}>
                {MOMENT_TITLES[moment]}
              </option>
            ))}
          </select>
        )}
      </fieldset>
      <div class="actions">
        <button type="submit" class="primary">
          Save
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  );
}
