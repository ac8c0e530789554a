import type { Language } from "./language.ts";

export const java: Language = {
  grammar: "java",
  family: "java",
  extensions: ["java"],
  query: `
    (class_declaration name: (_) @definition)
    (interface_declaration name: (_) @definition)
    (enum_declaration name: (_) @definition)
    (record_declaration name: (_) @definition)
    (annotation_type_declaration name: (_) @definition)
    (method_declaration name: (_) @definition)
    
    (method_invocation name: (_) @reference)
    (import_declaration (scoped_identifier name: (_) @reference))
    (marker_annotation name: (identifier) @reference)
    (annotation name: (identifier) @reference)
    (type_identifier) @reference
  `,
};
