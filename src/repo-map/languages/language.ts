export interface Language {
  /** The grammar is `tree-sitter-<grammar>.wasm`. */
  grammar: string;
  /** Names are only linked among the languages of one family, which can call each other. */
  family: string;
  extensions: string[];
  /** A tree-sitter query that captures names, each as `@definition` or `@reference`. */
  query: string;
}
