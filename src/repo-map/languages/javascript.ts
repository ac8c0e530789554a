import type { Language } from "./language.ts";

/** What JavaScript's and TypeScript's grammars have in common. */
export const ECMASCRIPT_QUERY = `
  (function_declaration name: (_) @definition)
  (generator_function_declaration name: (_) @definition)
  (class_declaration name: (_) @definition)
  (class_body (method_definition name: (_) @definition))
  (export_statement (lexical_declaration (variable_declarator name: (identifier) @definition)))
  (program (lexical_declaration (variable_declarator name: (identifier) @definition
    value: [(arrow_function) (function_expression) (class) (object)])))
  (program (variable_declaration (variable_declarator name: (identifier) @definition
    value: [(arrow_function) (function_expression) (class)])))
  (assignment_expression left: (member_expression property: (_) @definition)
    right: [(arrow_function) (function_expression) (class)])
  (pair key: (property_identifier) @definition value: (function_expression))
  (object (method_definition name: (property_identifier) @definition))

  (call_expression function: [(identifier) @reference (member_expression property: (_) @reference)])
  (new_expression constructor: [(identifier) @reference (member_expression property: (_) @reference)])
  (import_specifier name: (identifier) @reference)
  (import_clause (identifier) @reference)
`;

export const JSX_QUERY = `
  (jsx_opening_element name: (identifier) @reference)
  (jsx_self_closing_element name: (identifier) @reference)
`;

export const javascript: Language = {
  grammar: "javascript",
  family: "js",
  extensions: ["js", "jsx", "mjs", "cjs"],
  query: `${ECMASCRIPT_QUERY}${JSX_QUERY}
    (field_definition property: (_) @definition value: (arrow_function))
    (class_heritage (identifier) @reference)
  `,
};
