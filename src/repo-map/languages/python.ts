import type { Language } from "./language.ts";

export const python: Language = {
  grammar: "python",
  family: "python",
  extensions: ["py", "pyi"],
  query: `
    (class_definition name: (_) @definition)
    (function_definition name: (_) @definition)
    (module (expression_statement (assignment left: (identifier) @definition)))
    
    (call function: [(identifier) @reference (attribute attribute: (_) @reference)])
    (class_definition superclasses: (argument_list [(identifier) @reference (attribute attribute: (_) @reference)]))
    (import_from_statement name: (dotted_name (identifier) @reference))
    (decorator (identifier) @reference)
    (type (identifier) @reference)
  `,
};
