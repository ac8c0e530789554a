import { sharedCount } from "../text/likeness.ts";

export { codeSpans, squeeze } from "../text/code-spans.ts";
export { sharedCount, subjectOf } from "../text/likeness.ts";
export { plainWords } from "../text/terms.ts";

export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = sharedCount(a, b);
  return shared / Math.max(1, a.size + b.size - shared);
}
