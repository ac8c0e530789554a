import { join } from "node:path";
import { costOf, type HostCost } from "../audit/costs.ts";
import type { AuditFinding, AuditOffer, RefusedOffer } from "../audit/finding.ts";
import { filesOf, findLoads } from "../audit/loads.ts";
import { proposeMoves, type SectionMove } from "../audit/moves.ts";
import { openOffers, suggestRules } from "../audit/offers.ts";
import { findContradictions } from "../audit/rules/contradictions.ts";
import { findHidden } from "../audit/rules/hidden.ts";
import { findMissingPaths } from "../audit/rules/paths.ts";
import { findRepeats } from "../audit/rules/repeats.ts";
import { findMissingScripts } from "../audit/rules/scripts.ts";
import { findTooLong, findUnreadable } from "../audit/rules/size.ts";
import { Tree } from "../audit/tree.ts";
import { listTraps } from "../failures/list.ts";
import { openModel } from "../learning/models/model.ts";
import type { ModelOptions } from "../learning/operations.ts";
import type { Store } from "../memory/store.ts";
import { putFile } from "../memory/undo.ts";
import { CarryoverError } from "../project/errors.ts";
import { patchOf } from "../text/patch.ts";

/** A model is called only when `model` names one, whatever the settings say. */
export interface AuditOptions extends ModelOptions {
  /** Make the proposed moves. The result still describes the files as they were. */
  apply?: boolean;
}

export interface Audit {
  /** The most costly first. */
  findings: AuditFinding[];
  /** Written rules that could be enforced, and those of the model's that did not pass the checks. */
  offers: AuditOffer[];
  refused: RefusedOffer[];
  /** Each host that loads anything here. */
  hosts: HostCost[];
  /** Sections that could load only when they are needed. */
  moves: SectionMove[];
  /** Those moves as a patch. */
  diff: string;
}

/** What each host loads at every start, and what is wrong with it. */
export async function audit(store: Store, { apply = false, ...chosen }: AuditOptions = {}): Promise<Audit> {
  const model = (chosen.model ?? chosen.baseUrl) ? openModel(chosen) : undefined;
  if (chosen.model === "auto" && !model) {
    throw new CarryoverError(
      "NOT_FOUND",
      "No agent whose model Carryover can use is installed. Name one with --model.",
    );
  }
  const { root } = store.project;
  const hosts = findLoads(root);
  const tree = new Tree(store.project);
  const files = filesOf(hosts);
  // A user's own files speak of every repository, so what they name need not exist in this one.
  const projectFiles = files.filter((file) => file.inProject);
  const findings = [
    ...findTooLong(hosts),
    ...findUnreadable(hosts),
    ...findContradictions(listTraps(store), files),
    ...findHidden(root, hosts),
    ...findMissingPaths(tree, projectFiles),
    ...findMissingScripts(tree, projectFiles),
    ...findRepeats(hosts),
  ];
  const refused = model ? await suggestRules(store, projectFiles, model) : [];
  const offers = openOffers(store, projectFiles);
  const { moves, changes } = proposeMoves(tree, hosts);
  if (apply) for (const { path, after } of changes) putFile(store.project, join(root, path), after);
  const costs = hosts.map(costOf).filter((cost) => cost.files.length > 0);
  return {
    findings,
    offers,
    refused,
    hosts: costs,
    moves,
    diff: changes.map(({ path, before, after }) => patchOf(path, before, after)).join(""),
  };
}
