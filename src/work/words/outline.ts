// The shape of a request or a plan in Markdown: its heading, its listed items and its sections.
import { oneLine } from "../../project/text.ts";
import { pathsIn } from "../../text/prose.ts";

const MAX_STEPS = 12;
const ITEM = /^(?:[-*+•]|\d{1,2}[.)]) +(?:\[[ xX]\] )?/;
const HEADING = /^#{1,6} +/;

/** The sections of a plan that say why, and hold no steps. */
const BACKGROUND = /^## (?:context|background|problem|root cause|summary|overview)/i;

/** What Claude Code adds to a plan that it hands to a fresh context. */
const PLAN_FOOTER = /^If you need specific details from before exiting plan mode[\s\S]*/m;

/** Its lines that are not empty, outside code blocks and tables. */
function linesOf(text: string): string[] {
  return text
    .replace(PLAN_FOOTER, "")
    .replace(/^ *(```|~~~)[\s\S]*?(?:^ *\1|(?![\s\S]))/gm, "")
    .split("\n")
    .filter((line) => /[^\s|=*_-]/.test(line) && !line.trimStart().startsWith("|"));
}

function plain(line: string): string {
  return line.trim().replace(HEADING, "").replace(ITEM, "").replaceAll("**", "");
}

/** Whether it is a document with a title of its own, as a plan is, perhaps after a line that introduces it. */
export function isDocument(text: string): boolean {
  return linesOf(text.slice(0, 600))
    .slice(0, 2)
    .some((line) => line.startsWith("# "));
}

/** The whole text if it fits. If not, its opening and then its listed items, which are where requirements stand. */
export function gistOf(text: string, length: number): string {
  const all = linesOf(text);
  // A document's title is told as the name of the work.
  const lines = isDocument(text) ? all.slice(all.findIndex((line) => line.startsWith("# ")) + 1) : all;
  const whole = oneLine(lines.map((line) => line.trim().replace(/^#+ (.*)/, "$1:")).join(" "), length + 1);
  if (whole.length <= length) return whole;
  const subheadings = lines.filter((line) => /^#{3,4} /.test(line));
  const items = (subheadings.length > 1 ? subheadings : lines.filter((line) => ITEM.test(line))).map(plain);
  if (items.length === 0) return oneLine(whole, length);
  const isProse = (line: string): boolean => !HEADING.test(line) && !ITEM.test(line.trim());
  const prose = lines.filter(isProse);
  const opening = oneLine(prose.map(plain).join(" "), Math.floor(length / 3));
  const each = Math.max(60, Math.floor((length - opening.length) / items.length) - 3);
  return oneLine([opening, ...items.map((item) => oneLine(item, each))].join(" - "), length);
}

export interface WrittenStep {
  title: string;
  /** The files that it names. */
  paths: string[];
}

/** A plan's steps: its third-level headings, or else its outermost items. */
export function stepsOf(plan: string): WrittenStep[] {
  const lines = linesOf(plan);
  const opensStep = lines.filter((line) => line.startsWith("### ")).length > 1 ? /^### / : ITEM;
  const steps: { title: string; body: string }[] = [];
  let open: (typeof steps)[number] | undefined;
  let isBackground = false;
  for (const line of lines) {
    if (/^##? /.test(line)) isBackground = BACKGROUND.test(line);
    if (opensStep.test(line) && !isBackground) {
      open = { title: plain(line.replace(HEADING, "")), body: "" };
      steps.push(open);
    } else if (/^##? /.test(line)) open = undefined;
    if (open) open.body += `${line}\n`;
  }
  return steps.slice(0, MAX_STEPS).map(({ title, body }) => ({
    title: oneLine(title, 100),
    paths: pathsIn(body)
      .filter((path) => /\.\w+$/.test(path))
      .slice(0, MAX_STEPS),
  }));
}

/** The headings under which the hosts' compaction prompts ask for what is left. */
const LEFT_TO_DO =
  /^(?:#+ |\d+\. )?\**(?:pending tasks|(?:optional )?next steps?|remaining \w+|what remains)\b[^:]{0,20}(?:[:*]+(.*)|$)/i;
const SECTION = /^(?:#+ |\d+\. \**[A-Z][\w ]+:|\*\*[^*]+\*\*:?$|<\/)/;

/** What a compaction's summary says is left to do. */
export function leftIn(summary: string): string | undefined {
  const lines = linesOf(summary);
  for (const [index, line] of lines.entries()) {
    const heading = LEFT_TO_DO.exec(line);
    if (!heading) continue;
    const below = lines.slice(index + 1);
    const end = below.findIndex((other) => SECTION.test(other));
    const items = [heading[1] ?? "", ...(end < 0 ? below : below.slice(0, end))].map(plain).filter(Boolean);
    if (items[0] && !/^(?:none|no|nothing)\b/i.test(items[0])) return oneLine(items.join("; "), 300);
  }
  return undefined;
}
