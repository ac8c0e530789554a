import { stem as porter2 } from "porter2";

/** Forms that no rule of endings leads back to their word. */
const IRREGULAR = `
  added:add adding:add found:find meant:mean began:begin begun:begin broke:break broken:break built:build
  rebuilt:rebuild caught:catch children:child chose:choose chosen:choose froze:freeze frozen:freeze gave:give
  given:give got:get grew:grow grown:grow held:hold hid:hide hidden:hide hung:hang indices:index kept:keep lost:lose
  made:make paid:pay ran:run rewrote:rewrite rewritten:rewrite overwritten:overwrite sent:send shown:show slept:sleep
  spent:spend spelt:spell taken:take took:take threw:throw thrown:throw told:tell went:go wrote:write written:write
  failure:fail failures:fail bigger:big biggest:big larger:large largest:large smaller:small slower:slow faster:fast
  older:old newer:new shorter:short licence:license grey:gray catalogue:catalog centre:center dialogue:dialog apis:api
  ids:id prs:pr gpus:gpu cpus:cpu skus:sku uris:uri `;

/** Words that would get an unrelated word's stem: "production" is not about products. These openings are theirs. */
const KEPT_APART = `accessib accounting authoriz container experime importan integrit iterator locale localiz marketing
  navigator operator organiz positiv production provision responsiv setting terminal transition`.split(/\s+/);

const BRITISH_ENDING =
  /(?<=[a-z]{2}[dgilmnrst])(?<!prom)is(?=(?:e|es|ed|er|ing|ation|ations)$)|(?<=[a-z]{3})our(?=(?:s|ed|ite|al)?$)/;

/** Slavic words change their ending with nearly every use. */
const CYRILLIC_ENDING = /(?<=[а-я]{3})(?:[ая]ми|[ое]го|[ое]му|[ое]в|[ая]х|[аеоя]м|[аеиоуыэюяь]{1,2})$/;

const MOST_REMEMBERED = 50_000;
const stems = new Map<string, string>();

function baseForm(word: string): string {
  const at = IRREGULAR.indexOf(` ${word}:`);
  if (at >= 0) return IRREGULAR.slice(at + word.length + 2, IRREGULAR.indexOf(" ", at + 1)).trimEnd();
  if (/[^ -~]/.test(word))
    return word
      .normalize("NFD")
      .replace(/[\u0300-\u036f]/g, "")
      .normalize()
      .replace(CYRILLIC_ENDING, "");
  return word.replace(BRITISH_ENDING, (ending) => (ending === "is" ? "iz" : "or"));
}

/** What the forms of a lower-case word share: "caching" and "caches", "wrote" and "write", "colour" and "color". */
export function stem(word: string): string {
  let root = stems.get(word);
  if (root === undefined) {
    const base = baseForm(word);
    // The shortest words are mostly initials, and "aws" is no plural.
    root = base.length <= 3 ? base : (KEPT_APART.find((opening) => base.startsWith(opening)) ?? porter2(base));
    if (stems.size >= MOST_REMEMBERED) stems.clear();
    stems.set(word, root);
  }
  return root;
}
