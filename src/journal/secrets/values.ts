const PLACEHOLDER = /^(?:\$(?:[{(]|\w+(?:$|[/:.$-]))|%(?:[({]|\w+%$|\w$)|[<{([=:]|[*.…]+$)/;
const PATH_OR_VERSION = /^(?:(?:~|\.\.?|\/(?:[a-z]+|Users|Volumes))\/|[A-Z]:\\|https?:\/\/|[\^~]?\d+\.\d+\.[\dx])/;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|str(?:ing)?|bool(?:ean)?|number|int|required|optional|missing|unset|not|(?:en|dis)abled|flag|option|argument|and)\W?$/i;

/** True for what stands in a secret's place without being one: a variable, a path, a type, a mark. */
export function isStandIn(value: string): boolean {
  return PLACEHOLDER.test(value) || PATH_OR_VERSION.test(value) || KEYWORD.test(value);
}

/** False for what a person would write as a name or a number, such as `RenderPass2`, `same-origin` or `4096`. */
export function looksGenerated(value: string): boolean {
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const numbers = pieces.filter((piece) => /^\d/.test(piece));
  if (numbers.length === pieces.length) return false;
  return numbers.length > 1 || numbers.join("").length > 2 || value.length < pieces.length * 3;
}
