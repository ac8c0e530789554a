import { CarryoverError, oneOf } from "../../project/errors.ts";
import { adapterArm, readAdapter } from "./adapter.ts";
import type { Arm, Context } from "./arm.ts";
import { dump, gold, none, placeboFor, search } from "./baselines.ts";
import { dreamed, imported } from "./carryover.ts";

export const ARM_NAMES = ["none", "placebo", "dump", "search", "carryover", "dream", "gold"] as const;

export interface ArmOptions {
  /** All of `ARM_NAMES` unless given. */
  arm?: string[];
  /** Files that describe other memory systems. */
  adapter?: string[];
  /** Models for `dream`, as `PROVIDER:NAME`. Each makes an arm. */
  author?: string[];
  authorUrl?: string;
}

/** The placebo copies the length of Carryover's context, which need not be built twice. */
function builtOnce(arm: Arm): Arm {
  const built = new Map<string, Promise<Context[]>>();
  return {
    ...arm,
    contexts(project, history) {
      const contexts = built.get(project.name) ?? arm.contexts(project, history);
      built.set(project.name, contexts);
      return contexts;
    },
  };
}

export function chooseArms({ arm, adapter = [], author, authorUrl }: ArmOptions): Arm[] {
  if (authorUrl && !author) throw new CarryoverError("USAGE", "--author-url needs a model. Name one with --author.");
  const names = [...(arm ?? ARM_NAMES), ...(author ? ["dream"] : [])].map((name) => oneOf("arm", name, ARM_NAMES));
  const carryover = builtOnce(adapterArm(imported));
  const dream = (author ?? [undefined]).map((model) => adapterArm(dreamed(model, authorUrl)));
  const known = { none, placebo: placeboFor(carryover), dump, search, carryover, dream, gold };
  const arms = [
    ...ARM_NAMES.filter((name) => names.includes(name)).flatMap((name) => known[name]),
    ...adapter.map((file) => adapterArm(readAdapter(file))),
  ];
  const twin = arms.find(({ name }, index) => arms.findIndex((other) => other.name === name) !== index);
  if (twin) throw new CarryoverError("USAGE", `Two arms are named "${twin.name}". Give each its own name.`);
  return arms;
}
