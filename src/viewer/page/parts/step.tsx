import type { ComponentChildren, JSX } from "preact";
import type { CommandEvent, Event, ToldEvent } from "../../../journal/event.ts";
import { MOMENT_LABELS } from "../../../report/labels.ts";
import type { ReplayedStep } from "../../views/replay.ts";
import { clock, duration, plural } from "../format.ts";
import { href } from "../route.ts";
import { Badge } from "./badges.tsx";
import { CommandLine, Diff, Folded, Output, Prose } from "./text.tsx";

const TITLES: Record<Event["kind"], string> = {
  start: "Started",
  prompt: "User",
  rewind: "User went back",
  command: "Ran",
  edit: "Edited",
  read: "Read",
  feedback: "User refused",
  plan: "Plan",
  summary: "Host's summary",
  message: "Agent",
  "turn-end": "Turn ended",
  compaction: "Context compacted",
  end: "Ended",
  reward: "Reward",
  tree: "Files",
  probe: "Looked up",
  told: "Carryover",
  account: "Account",
};

const MARKS = { failed: "Follow this failure", resolved: "This resolved a failure", retired: "This retired a trap" };

/** What goes beside a step's title, and what goes below it. */
type Parts = [summary?: ComponentChildren, body?: ComponentChildren];

function commandParts(event: CommandEvent, { outcome = "unknown", hidden }: ReplayedStep): Parts {
  const { command, status, exitCode, durationMs, output } = event;
  const summary = (
    <>
      <Badge>{outcome === "unknown" && status !== "ok" && status !== "error" ? status : outcome}</Badge>
      {exitCode ? <span>exit {exitCode}</span> : hidden && <span>though reported as a success</span>}
      {durationMs !== undefined && <span>{duration(durationMs)}</span>}
    </>
  );
  const body = (
    <>
      <CommandLine text={command} />
      {output.trim() && (
        <details open={outcome === "failed"}>
          <summary>Output</summary>
          <Output text={output} />
        </details>
      )}
    </>
  );
  return [summary, body];
}

function toldParts({ moment, denied, tokens, text, command }: ToldEvent): Parts {
  const summary = (
    <>
      <Badge tone={denied ? "warn" : "accent"}>
        {denied && moment === "guard" ? `Stopped ${command ? "a command" : "an edit"}` : MOMENT_LABELS[moment]}
      </Badge>
      <span>{plural(tokens, "token")}</span>
    </>
  );
  const body = (
    <>
      {command && moment === "guard" && <CommandLine text={command} />}
      <Output text={text} />
    </>
  );
  return [summary, body];
}

function partsOf(step: ReplayedStep): Parts {
  const { event, text } = step;
  const code = (words?: string): ComponentChildren => words && <code>{words}</code>;
  switch (event.kind) {
    case "command":
      return commandParts(event, step);
    case "told":
      return toldParts(event);
    case "edit":
      return [code(event.paths.join(", ")), event.diff && <Diff text={event.diff} />];
    case "start":
      return [code(event.branch)];
    case "read":
    case "tree":
    case "reward":
      return [code(text)];
    default:
      return [undefined, text && <Folded text={text}>{(shown) => <Prose text={shown} />}</Folded>];
  }
}

export function StepItem(props: { step: ReplayedStep; to: string; chosen: boolean }): JSX.Element {
  const { number, event, outcome, marks, links } = props.step;
  const [summary, body] = partsOf(props.step);
  const related = [
    ...marks.map(({ failure, what }) => ({ page: "failures", id: failure, title: MARKS[what] })),
    ...links,
  ];
  return (
    <li
      data-kind={event.kind}
      data-outcome={outcome}
      aria-current={props.chosen ? "step" : undefined}
      tabIndex={-1}
      data-row
    >
      <div class="meta">
        <strong>{TITLES[event.kind]}</strong>
        {event.agent && <Badge>subagent</Badge>}
        {summary}
        <a class="anchor" href={props.to} title="Link to this step">
          {clock(event.at)} · {number}
        </a>
      </div>
      {body && <div class="content">{body}</div>}
      {related.length > 0 && (
        <div class="meta">
          {related.map(({ page, id, title }) => (
            <a key={id + title} href={href(page, id)}>
              <Prose text={title} />
            </a>
          ))}
        </div>
      )}
    </li>
  );
}
