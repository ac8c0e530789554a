import type { Language } from "./language.ts";

export const c: Language = {
  grammar: "c",
  family: "c",
  extensions: ["c"],
  query: `
    (function_declarator declarator: (identifier) @definition)
    (struct_specifier name: (type_identifier) @definition body: (_))
    (union_specifier name: (type_identifier) @definition body: (_))
    (enum_specifier name: (type_identifier) @definition body: (_))
    (type_definition declarator: (type_identifier) @definition)
    (preproc_function_def name: (_) @definition)
    
    (call_expression function: [(identifier) @reference (field_expression field: (field_identifier) @reference)])
    (type_identifier) @reference
  `,
};
