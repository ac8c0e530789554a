import { type Command, Option } from "commander";
import { reportBranch } from "../../report/branch.ts";
import { toMarkdown } from "../../report/markdown.ts";
import { branchOutlineOf, type Outline, outlineOf, type Section } from "../../report/outline.ts";
import { report } from "../../report/report.ts";
import { type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";
import { withRecords } from "../store.ts";

interface Flags extends JsonFlag {
  since?: string;
  markdown?: boolean;
}

function sectionText({ title, note, items = [], figures = [] }: Section): string {
  const body = [table(figures), note, ...items.map((item) => `- ${item}`)].filter(Boolean).join("\n");
  return `${title}\n${body.replace(/^/gm, "  ")}`;
}

function toTerminal({ summary, sections }: Outline): string {
  return [summary, ...sections.map(sectionText)].join("\n\n");
}

export function define(command: Command): void {
  reporting(
    command,
    "Report what was learned, what came of the warnings, and what it cost",
    "report",
    "report --since main --markdown",
  )
    .option("--since <ref>", "describe only the memory that this branch adds, for a pull request")
    .addOption(new Option("--markdown", "print Markdown, with a diagram of the work in progress").conflicts("json"))
    .action(async ({ since, ...flags }: Flags) => {
      const layOut = flags.markdown ? toMarkdown : toTerminal;
      if (since === undefined) print(flags, await withRecords(report), (result) => layOut(outlineOf(result)));
      else {
        const changes = await withRecords((store) => reportBranch(store, { since }));
        print(flags, changes, (result) => layOut(branchOutlineOf(result)));
      }
    });
}
