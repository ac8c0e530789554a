import type { Language } from "./language.ts";

export const go: Language = {
  grammar: "go",
  family: "go",
  extensions: ["go"],
  query: `
    (function_declaration name: (_) @definition)
    (method_declaration name: (_) @definition)
    (type_spec name: (_) @definition)
    (type_alias name: (_) @definition)
    (source_file (const_declaration (const_spec name: (identifier) @definition)))
    (source_file (var_declaration (var_spec name: (identifier) @definition)))
    
    (call_expression function: [(identifier) @reference (selector_expression field: (_) @reference)])
    (type_identifier) @reference
  `,
};
