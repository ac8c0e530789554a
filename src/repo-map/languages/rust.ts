import type { Language } from "./language.ts";

export const rust: Language = {
  grammar: "rust",
  family: "rust",
  extensions: ["rs"],
  query: `
    (function_item name: (_) @definition)
    (function_signature_item name: (_) @definition)
    (struct_item name: (_) @definition)
    (enum_item name: (_) @definition)
    (union_item name: (_) @definition)
    (trait_item name: (_) @definition)
    (type_item name: (_) @definition)
    (const_item name: (_) @definition)
    (static_item name: (_) @definition)
    (macro_definition name: (_) @definition)
    
    (call_expression function: [(identifier) @reference (field_expression field: (_) @reference)])
    (scoped_identifier name: (identifier) @reference)
    (scoped_identifier path: (identifier) @reference)
    (use_list (identifier) @reference)
    (macro_invocation macro: (identifier) @reference)
    (type_identifier) @reference
  `,
};
