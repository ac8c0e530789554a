import { listSome, oneLine } from "../project/text.ts";
import type { WorkInProgress } from "./work.ts";

const LABEL_LENGTH = 70;

/** Mermaid reads quotes, HTML, Markdown and directives inside a label, so nearly all punctuation becomes an entity. */
function label(text: string): string {
  const plain = oneLine(text, LABEL_LENGTH).replace(/[^\p{L}\p{M}\p{N} ,./]/gu, (mark) => `#${mark.codePointAt(0)};`);
  return `"${plain}"`;
}

/** Branches, the work on each, and what that work edited and does next. */
export function workDiagram({ branch, open, checks }: WorkInProgress): string {
  const branches = [...new Set([branch, ...open.map((work) => work.branch)])];
  const lines = [
    ...branches.map((name, index) => `branch${index}([${label(name ?? "no branch")}])`),
    ...open.flatMap(({ goal, status, agents, edited, next, branch: name }, index) => [
      `branch${branches.indexOf(name)} -->|${label([status, ...agents].join(", "))}| work${index}[${label(goal)}]`,
      edited.length > 0 && `work${index} -->|edited| files${index}[${label(listSome(edited, 2))}]`,
      next && `work${index} -.->|next| next${index}(${label(next)})`,
    ]),
    ...checks.map(({ command, state }, index) => `branch0 ---|${state}| check${index}{{${label(command)}}}`),
  ];
  return ["flowchart LR", ...lines.filter(Boolean)].join("\n  ");
}
