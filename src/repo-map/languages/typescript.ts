import { ECMASCRIPT_QUERY, JSX_QUERY } from "./javascript.ts";
import type { Language } from "./language.ts";

export const typescript: Language = {
  grammar: "typescript",
  family: "js",
  extensions: ["ts", "mts", "cts"],
  query: `
    ${ECMASCRIPT_QUERY}
    (abstract_class_declaration name: (_) @definition)
    (abstract_method_signature name: (_) @definition)
    (function_signature name: (_) @definition)
    (interface_declaration name: (_) @definition)
    (type_alias_declaration name: (_) @definition)
    (enum_declaration name: (_) @definition)
    (internal_module name: (identifier) @definition)
    (public_field_definition name: (_) @definition value: (arrow_function))
    
    (extends_clause value: (identifier) @reference)
    (type_identifier) @reference
  `,
};

export const tsx: Language = { grammar: "tsx", family: "js", extensions: ["tsx"], query: typescript.query + JSX_QUERY };
