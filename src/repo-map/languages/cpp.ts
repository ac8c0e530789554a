import { c } from "./c.ts";
import type { Language } from "./language.ts";

/** A `.h` file may be C or C++, and this grammar reads both. */
export const cpp: Language = {
  grammar: "cpp",
  family: "c",
  extensions: ["cpp", "cc", "cxx", "h", "hpp", "hh", "hxx"],
  query: `
    ${c.query}
    (class_specifier name: (type_identifier) @definition body: (_))
    (alias_declaration name: (_) @definition)
    (function_declarator declarator: [
      (field_identifier) @definition
      (qualified_identifier name: [(identifier) @definition (qualified_identifier name: (identifier) @definition)])])
    
    (call_expression function: (qualified_identifier name: (identifier) @reference))
    (template_function name: (identifier) @reference)
    (qualified_identifier scope: (namespace_identifier) @reference)
  `,
};
