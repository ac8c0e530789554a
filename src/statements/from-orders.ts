// The proposer for plain orders: what each form of words offers to keep.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { recordsByKeys } from "../memory/records.ts";
import type { Store } from "../memory/store.ts";
import { choiceText } from "../memory/tool-choice.ts";
import { relativeTo } from "../project/paths.ts";
import { pathsIn } from "../text/prose.ts";
import type { Holds } from "../work/constraints.ts";
import { type PlainOrder, plainOrdersIn } from "./plain-orders.ts";
import type { Outcome, Proposal } from "./proposal.ts";
import { propose } from "./propose.ts";
import { reversalOf } from "./reversals.ts";
import type { Turn } from "./turns.ts";

type Offer = Pick<Proposal, "text"> & Partial<Proposal>;

/** Where the thing that is protected ends, and a reason or another request begins. */
const END_OF_OBJECT =
  /,? (?:because|since|as|but|so|yet|for now|at all|it's)\b| [-—–] | \(|, (?!\S*[/.]\w)| and (?!\S*[/.]\w)/;

/** Words that add nothing to the paths that they stand beside. */
const WHOLE_OF =
  /^(?:the|any|anything|in|under|or|and|files?|folder|directory|again|ever|by|hand|manually|directly|,)?$/i;

const LASTING_LEAVE = /\b(?:now|again|always|any ?time|whenever|going forward)\b/i;

const limitedTo = (holds: Holds): Partial<Proposal> => ({ sure: false, extra: { holds } });

/** A path from the project's root. People name a file without its folder, and a folder without a slash. */
function pathOf({ project }: Store, root: string, word: string): string | undefined {
  const bare = word.replace(/^[`'"@]+|[`'",.;!]+$/g, "");
  const exists = (path: string): boolean => existsSync(join(project.root, path));
  const [named = /^[\w-]+$/.test(bare) && !WHOLE_OF.test(bare) && exists(bare) ? bare : undefined] = pathsIn(word);
  const path = named && relativeTo(root, named);
  return path && !/[/*]/.test(path) && !exists(path) ? `**/${path}` : path;
}

/** The paths that some words name, and whether they name nothing else: "the exports of a.ts" is only a part of it. */
function objectOf(
  store: Store,
  root: string,
  rest: string,
  refused: string[] = [],
): { paths: string[]; isWhole: boolean } {
  const object = (rest.split(END_OF_OBJECT, 1)[0] ?? "").replace(/[.!;]+$/, "");
  if (/^(?:it|them|that|this|those|these)(?: (?:files?|one))?(?: again)?$/i.test(object))
    return { paths: refused.flatMap((path) => relativeTo(root, path) ?? []), isWhole: true };
  // "Anything outside src/" names what may be changed.
  const words = /\b(?:outside|except|other than|besides)\b/i.test(object) ? [] : object.split(" ");
  const others = words.filter((word) => !pathOf(store, root, word));
  const isWhole = others.every((word) => WHOLE_OF.test(word));
  const named = words.filter((word) => isWhole || pathsIn(word).length > 0);
  return { paths: named.flatMap((word) => pathOf(store, root, word) ?? []), isWhole };
}

function protections(store: Store, root: string, { quote, rest, isForTheWork }: PlainOrder, turn: Turn): Offer[] {
  const { paths, isWhole } = objectOf(store, root, rest, turn.refused?.paths);
  // With no refused edit, nobody can tell later what "that file" was.
  if (paths.length === 0 && /^(?:it|that|this|them|those|these)(?: files?| one)?(?: again)?\W*$/i.test(rest)) return [];
  const isForGood = /\b(?:never|ever)\b/i.test(quote);
  // With no path, "don't change anything" and "don't change the colour" steer one step of the work.
  const isVague = paths.length === 0 && !isForGood && !/\btouch (?!it|that|this|them|any)/i.test(quote);
  if (isVague && /^(?:it|that|this|them|those|these|any(?:thing| code| files?))\W*(?:$|,| yet)/i.test(rest)) return [];
  const isLimited = !isForGood && (isForTheWork || isVague || turn.refused !== undefined);
  const base = { kind: "constraint", ...(isLimited && limitedTo("work")) } as const;
  if (!isWhole || paths.length === 0) return [{ ...base, text: quote, paths }];
  return paths.map((path) => ({
    ...base,
    text: isForGood && paths.length === 1 ? quote : `do not edit ${path.replace(/^\*\*\//, "")}`,
    paths: [path],
    enforce: { edit: path },
  }));
}

function offersOf(store: Store, root: string, order: PlainOrder, turn: Turn): Offer[] {
  const { form, quote, rest, choices } = order;
  if (choices) return choices.map((enforce) => ({ text: choiceText(enforce), enforce, scope: "project" }));
  if (form === "remember")
    return [{ text: rest, kind: /^(?:to )?(?:always|never) /i.test(rest) ? "preference" : "fact" }];
  if (form === "standing" || form === "choice") return [{ text: quote }];
  if (form === "protect") return protections(store, root, order, turn);
  if (form === "hold-back") {
    const verbs = rest.toLowerCase().split(" or ");
    return verbs.map((verb) => ({ text: `do not ${verb}`, kind: "constraint", ...limitedTo("session") }));
  }
  // "May I edit it?" "Yes, you can edit it" is leave for this once, which the request gives by itself.
  if (form === "allow" && turn.answers?.includes("?") && !LASTING_LEAVE.test(quote)) return [];
  const paths = pathsIn(rest).flatMap((word) => pathOf(store, root, word) ?? []);
  const reversal = reversalOf(store, order, paths);
  if (form === "change" && (reversal || /from now on/i.test(quote))) return [{ text: rest, ...reversal }];
  return reversal ? [{ text: quote, ...reversal }] : [];
}

/** The paths that a request says are not to be touched at all. */
export function pathsRuledOutBy(store: Store, request: string): string[] {
  return plainOrdersIn(request)
    .flatMap(({ form, rest }) => (form === "protect" ? objectOf(store, store.project.root, rest) : []))
    .flatMap(({ paths, isWhole }) => (isWhole ? paths : []));
}

/** The plain orders of a turn. */
export function ordersOf({ text, commands, refused }: Turn): PlainOrder[] {
  return plainOrdersIn(text, [...commands, ...(refused?.command ? [refused.command] : [])]);
}

/** The first release made its records from the same journals, and reading those again must not change them. */
function wasReadBefore(store: Store, { session, step }: Turn): boolean {
  return [...recordsByKeys(store, [`said-in:${session}`])].some(
    ({ source, triggers, extra }) =>
      (triggers.length > 0 || extra.memory) &&
      !source?.wording &&
      source?.session === session &&
      source.step === String(step),
  );
}

/** Keeps what a turn's plain orders say. `root` is the folder that its session's paths are relative to. */
export function proposePlainOrders(
  store: Store,
  turn: Turn,
  root: string = store.project.root,
  orders: PlainOrder[] = ordersOf(turn),
): Outcome[] {
  // The record holds the user's own words, so `share` does not offer it to the team.
  const base = { by: "plain-order", operation: "add", basis: "user", sure: true, scope: "personal", turn } as const;
  const isOld = orders.length > 0 && wasReadBefore(store, turn);
  return orders.flatMap((order) =>
    offersOf(store, root, order, turn)
      .filter((offer) => !isOld || offer.extra?.holds)
      .map((offer) => propose(store, { ...base, quote: order.quote, ...offer })),
  );
}
