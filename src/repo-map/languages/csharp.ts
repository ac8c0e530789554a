import type { Language } from "./language.ts";

export const csharp: Language = {
  grammar: "c_sharp",
  family: "csharp",
  extensions: ["cs"],
  query: `
    (class_declaration name: (_) @definition)
    (interface_declaration name: (_) @definition)
    (struct_declaration name: (_) @definition)
    (record_declaration name: (_) @definition)
    (enum_declaration name: (_) @definition)
    (delegate_declaration name: (_) @definition)
    (method_declaration name: (_) @definition)
    (property_declaration name: (_) @definition)
    
    (invocation_expression function: (identifier) @reference)
    (member_access_expression name: (identifier) @reference)
    (object_creation_expression type: (identifier) @reference)
    (variable_declaration type: (identifier) @reference)
    (parameter type: (identifier) @reference)
    (base_list (identifier) @reference)
    (generic_name (identifier) @reference)
    (type_argument_list (identifier) @reference)
  `,
};
