import type { Language } from "./language.ts";

export const php: Language = {
  grammar: "php",
  family: "php",
  extensions: ["php"],
  query: `
    (class_declaration name: (_) @definition)
    (interface_declaration name: (_) @definition)
    (trait_declaration name: (_) @definition)
    (enum_declaration name: (_) @definition)
    (function_definition name: (_) @definition)
    (method_declaration name: (_) @definition)
    
    (function_call_expression function: (name) @reference)
    (member_call_expression name: (name) @reference)
    (scoped_call_expression (name) @reference)
    (object_creation_expression (name) @reference)
    (qualified_name (name) @reference)
    (named_type (name) @reference)
    (base_clause (name) @reference)
    (class_interface_clause (name) @reference)
    (use_declaration (name) @reference)
  `,
};
