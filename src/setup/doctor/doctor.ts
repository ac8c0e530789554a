import { existsSync } from "node:fs";
import { join } from "node:path";
import { learningOffer, learningProblems } from "../../learning/automatic.ts";
import { withStore } from "../../lifecycle/open.ts";
import { searchStatus } from "../../memory/search/semantic/switch.ts";
import type { Store } from "../../memory/store.ts";
import { messageOf } from "../../project/errors.ts";
import { type Project, TREE_FOLDER } from "../../project/project.ts";
import { gitFault } from "../../work/beyond-snapshot.ts";
import type { Check, Finding } from "./finding.ts";
import { checkHosts } from "./hosts.ts";
import { checkConfig, checkIndex, checkLearningSettings, checkStore, checkTroubles } from "./store.ts";

export interface Diagnosis {
  /** No error is left. */
  ok: boolean;
  findings: Finding[];
}

/** No model is called. */
function checkModel(project: Project): Check[] {
  const remedy = "Or choose another model: `carryover learn --auto on --model PROVIDER:NAME`.";
  const problems = learningProblems(project);
  if (problems.length > 0) return problems.map((message) => ({ subject: "model", status: "warning", message, remedy }));
  const { isOn, model } = learningOffer(project);
  return [
    ...checkLearningSettings(),
    {
      subject: "model",
      status: "ok",
      message: isOn ? `Automatic learning is on (model: ${model}).` : "Automatic learning is off.",
    },
  ];
}

function checkGit(project: Project): Check[] {
  const message = gitFault(project);
  const remedy = "Run `git status` here, and mend what it names. Until then no check can be verified.";
  return message ? [{ subject: "git", status: "error", message, remedy }] : [];
}

/** Says nothing to a user who has not chosen a search model. */
function checkSearch(store: Store): Check[] {
  const search = searchStatus(store, { run: true });
  if (search.problem) return [{ subject: "model", status: "warning", message: search.problem }];
  return search.model ? [{ subject: "model", status: "ok", message: `The search model in ${search.model} runs.` }] : [];
}

/** Checks the wiring of each host, git, the store, the index and the model. With `fix`, makes the repairs that are safe. */
export async function doctor(project: Project, { fix: mayFix = false } = {}): Promise<Diagnosis> {
  // Opening a store here would make a project of this folder, and of every folder below it.
  if (!project.gitDir && !existsSync(join(project.root, TREE_FOLDER))) {
    const message = `${project.root} is not a git repository, and is not set up.`;
    const remedy = "Go to your project's folder, and run `carryover init`.";
    return { ok: false, findings: [{ subject: "hosts", status: "error", message, remedy }] };
  }
  const settle = ({ fix, ...finding }: Check): Finding => {
    if (!mayFix || !fix) return finding;
    fix();
    return { ...finding, fixed: true };
  };
  const index = checkIndex(project).map(settle);
  const checks = await withStore(project.root, (store) => [
    ...checkHosts(project, store, settle),
    ...checkConfig(store),
    ...checkStore(store),
    ...checkSearch(store),
  ]).catch((error): Check[] => [
    ...checkHosts(project, undefined, settle),
    {
      subject: "store",
      status: "error",
      message: messageOf(error),
      remedy: "No hook can answer until this is mended.",
    },
  ]);
  const findings = [
    ...[...checks, ...checkTroubles(project)].map(settle),
    ...checkGit(project),
    ...index,
    ...checkModel(project),
  ];
  return { ok: findings.every(({ status, fixed }) => status !== "error" || fixed), findings };
}
