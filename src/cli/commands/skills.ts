import type { Command } from "commander";
import { listChanges } from "../../learning/history.ts";
import { brokenSkills, findSkill, getSkill, listSkills } from "../../learning/skills/catalog.ts";
import type { Skill } from "../../learning/skills/skill.ts";
import { approveSkill, pendingDiff, retireSkill, undoSkill } from "../../learning/skills/store.ts";
import { withStore } from "../../lifecycle/open.ts";
import type { Store } from "../../memory/store.ts";
import { dayOf } from "../../project/dates.ts";
import { shortPath } from "../../project/paths.ts";
import { described, type JsonFlag, reporting } from "../options.ts";
import { print, table } from "../output.ts";
import { defineGate } from "../skill-gate.ts";

/** What `--json` promises of a skill. The rest serves matching and testing, and may change. */
function summaryOf({ name, description, status, reason, basis, trust, authorship, author, origin, file }: Skill) {
  return { name, description, status, reason, basis, trust, authorship, author, origin, file };
}

type Summary = ReturnType<typeof summaryOf>;

function authorOf({ authorship, author, origin }: Summary): string {
  const notes = [authorship === "edited" && "edited", origin.startsWith("library:") && origin.replace(":", " ")];
  return [author ?? authorship, ...notes].filter(Boolean).join(", ");
}

function describeList({ skills, broken }: { skills: Summary[]; broken: ReturnType<typeof brokenSkills> }): string {
  const rows = skills.map((skill) => [skill.name, skill.status, skill.basis ?? "-", skill.trust, authorOf(skill)]);
  return [
    rows.length > 0
      ? table([["NAME", "STATUS", "BASIS", "TRUST", "AUTHOR"], ...rows])
      : "No skills yet. Try: carryover learn",
    ...broken.map(({ file, problem }) => `Skipped ${shortPath(file)}: ${problem}`),
  ].join("\n");
}

function detailsOf(store: Store, name: string) {
  const skill = getSkill(store, name);
  const waiting = findSkill(store, name, "pending");
  return {
    ...summaryOf(skill),
    body: skill.body,
    sessions: skill.sessions,
    pending: waiting ? { reason: waiting.reason, diff: pendingDiff(store, name) } : null,
    history: listChanges(store, name).map(({ at, action, reason }) => ({ at, action, reason })),
  };
}

function describeSkill(skill: ReturnType<typeof detailsOf>): string {
  const { name, status, pending, history } = skill;
  const facts = [
    ["Status", status === "retired" ? `retired: ${skill.reason}` : status],
    ["Basis", skill.basis],
    ["Trust", skill.trust],
    ["Author", authorOf(skill)],
    ["Sessions", skill.sessions.join(", ")],
    ["File", shortPath(skill.file)],
    ["History", history.map(({ at, action }) => `${dayOf(at)} ${action}`).join(", ")],
  ].flatMap(([label = "", value]) => (value ? [[label, value]] : []));
  const review = pending && [
    `Waiting for approval. ${pending.reason}`,
    ...(status === "active" ? [pending.diff] : []),
    `Accept: carryover skills approve ${name}\nRefuse: carryover skills retire ${name}`,
  ];
  return [`${name}\n${skill.description}`, skill.body, table(facts), ...(review ?? [])].join("\n\n");
}

export function define(command: Command): void {
  described(command, "List, review and test skills", "skills list");
  const named = (verb: string, description: string, more = ""): Command =>
    reporting(command.command(verb), description, `skills ${verb} use-when-running-tests${more}`).argument(
      "<name>",
      "the skill's name",
    );

  reporting(
    command.command("list", { isDefault: true }),
    "List skills with their basis and trust level",
    "skills list",
  ).action(async (flags: JsonFlag) => {
    const listed = await withStore(undefined, (store) => ({
      skills: listSkills(store).map(summaryOf),
      broken: brokenSkills(store),
    }));
    print(flags, listed, describeList);
  });

  named("show", "Show a skill, its sources, and any change that waits for approval").action(
    async (name: string, flags: JsonFlag) =>
      print(flags, await withStore(undefined, (store) => detailsOf(store, name)), describeSkill),
  );

  named("approve", "Put a held or retired skill into use").action(async (name: string, flags: JsonFlag) => {
    const skill = await withStore(undefined, (store) => approveSkill(store, name));
    print(flags, summaryOf(skill), ({ file }) => `In use: ${shortPath(file)}`);
  });

  named("retire", "Take a skill out of use, or refuse the change that waits for it", ' --reason "We moved to pnpm"')
    .option("--reason <text>", "why", "Retired by hand.")
    .action(async (name: string, flags: JsonFlag & { reason: string }) => {
      const skill = await withStore(undefined, (store) => retireSkill(store, name, flags.reason));
      print(flags, summaryOf(skill), ({ status }) =>
        status === "retired" ? `Retired ${name}.` : `Refused the change to ${name}. The skill itself stays in use.`,
      );
    });

  named("undo", "Take back the latest change to a skill").action(async (name: string, flags: JsonFlag) => {
    const { action, at } = await withStore(undefined, (store) => undoSkill(store, name));
    print(flags, { name, undone: { action, at } }, () => `Took back "${action}" of ${dayOf(at)}.`);
  });

  defineGate(command);
}
