// Which records a plain reversal is about. One that is not clearly on a record's own subject only casts doubt on it.
import { covers } from "../memory/anchors.ts";
import type { StoredRecord } from "../memory/record.ts";
import type { Store } from "../memory/store.ts";
import { ALIKE, likeness, sharedCount, stemsOf, subjectOf } from "../text/likeness.ts";
import type { PlainOrder } from "./plain-orders.ts";
import type { Proposal } from "./proposal.ts";
import { recordsNear } from "./reconcile.ts";

/** How surely a reversal is about a record. */
type Fit = "sure" | "doubtful" | undefined;

/** A change of mind exchanges a word: "indent with spaces" shares one word in three with "indent with tabs". */
const ONE_WORD_EXCHANGED = 1 / 3;

const FORBIDS = /\b(?:never|don'?t|do not|avoid|must not)\b/i;

/** Where a reversal goes on to say why. A comma may also lead to a limit: "you can use npm, but only in CI". */
const REASON = /,? (?:because|since|now that) |(?:,| [-–—]) (?!but |only |just |if |when |except )/i;

/** Words of the forms themselves, which say nothing of the subject. */
const bare = (text: string): string => text.replace(/\b(?:always|never|dont|ever|any ?more|going forward)\b/gi, "");

function fitOfWords(rest: string, { text }: StoredRecord, least: number): Fit {
  const alike = likeness(bare(rest), bare(text));
  if (alike >= least) return "sure";
  // "Stop running the linter" may well end "always run the linter before committing", or be about this one run.
  const said = stemsOf(bare(rest));
  const isPart = said.size >= 2 && sharedCount(said, stemsOf(text)) === said.size;
  return isPart || alike >= ALIKE.sameSubject ? "doubtful" : undefined;
}

function fitOfPaths(paths: readonly string[], record: StoredRecord): Fit {
  const guarded = record.paths.map(({ path }) => path.replace(/\/\*\*?$/, ""));
  if (guarded.every((own) => paths.some((path) => covers(path, own)))) return "sure";
  return guarded.some((own) => paths.some((path) => covers(own, path))) ? "doubtful" : undefined;
}

function fitOf({ form, rest: said }: PlainOrder, paths: readonly string[], record: StoredRecord): Fit {
  const [rest = ""] = form === "change" ? [said] : said.split(REASON, 1);
  const rule = record.enforce && "command" in record.enforce ? record.enforce : undefined;
  const names = (command = ""): boolean =>
    rest.toLowerCase().replace(/^(?:use|using|run|running) |`|\W*(?:now|again|any ?more|for good|here)?\W*$/g, "") ===
    command;
  if (rule && names(form === "stop" ? rule.instead : rule.command)) return "sure";
  // "We went back to npm in the Dockerfile" may leave the rest of the project as it was.
  if (rule && form === "return" && rest.toLowerCase().startsWith(`${rule.command} `)) return "doubtful";
  const forbids = FORBIDS.test(record.text) || record.kind === "constraint";
  if (form === "change") {
    const sharesSubject = sharedCount(subjectOf(rest), subjectOf(record.text)) > 0;
    const isRelated = sharesSubject && likeness(rest, bare(record.text)) >= ALIKE.related;
    return fitOfWords(rest, record, ONE_WORD_EXCHANGED) ?? (isRelated ? "doubtful" : undefined);
  }
  // "Stop using var" agrees with "never use var", and "you can run the tests" with "always run the tests".
  if (rule || forbids === (form === "stop")) return undefined;
  if (paths.length === 0 || record.paths.length === 0) return fitOfWords(rest, record, ALIKE.sameWords);
  return /^(?:now )?(?:touch|edit|modify|change|update) /i.test(rest) ? fitOfPaths(paths, record) : undefined;
}

/** What a reversal does to the records that it is about; undefined when there are none. `paths` are those it names. */
export function reversalOf(store: Store, order: PlainOrder, paths: readonly string[]): Partial<Proposal> | undefined {
  const fits = recordsNear(store, order.rest)
    .filter(({ origin, extra }) => !origin.startsWith("library:") && extra.holds !== "session")
    .map((record) => ({ record, fit: fitOf(order, paths, record) }));
  // What was only suggested is cheap to withdraw. What a teammate wrote is not one person's to withdraw.
  const sure = fits.filter(
    ({ record, fit }) => fit && record.origin === "here" && (fit === "sure" || record.suggested),
  );
  const [target, ...otherTargets] = (sure.length > 0 ? sure : fits.filter(({ fit }) => fit)).map(
    ({ record }) => record.id,
  );
  const operation = order.form === "change" ? "revise" : "withdraw";
  return target ? { operation, target, otherTargets, sure: sure.length > 0 } : undefined;
}
