import type { Language } from "./language.ts";

export const ruby: Language = {
  grammar: "ruby",
  family: "ruby",
  extensions: ["rb", "rake"],
  query: `
    (class name: [(constant) @definition (scope_resolution name: (_) @definition)])
    (module name: [(constant) @definition (scope_resolution name: (_) @definition)])
    (method name: (_) @definition)
    (singleton_method name: (_) @definition)
    (assignment left: (constant) @definition)
    
    (call method: (identifier) @reference)
    (constant) @reference
  `,
};
