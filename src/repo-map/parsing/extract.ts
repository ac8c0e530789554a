import { Language as Grammar, Parser, Query, type QueryCapture } from "web-tree-sitter";
import { distFile } from "../../installation.ts";
import { deadlineIn } from "../../project/deadline.ts";
import type { Language } from "../languages/language.ts";
import { documentTerms } from "../terms.ts";
import type { Definition, Tags } from "./tags.ts";

/** Recovering from errors can take a parser very long. Past this, the file is known by its words alone. */
const MOST_MS_PER_FILE = 10_000;

export type Extractor = (text: string) => Tags;

export function loadRuntime(): Promise<void> {
  return Parser.init({ locateFile: () => distFile("grammars", "web-tree-sitter.wasm") });
}

function tagsFrom(text: string, captures: QueryCapture[]): Tags {
  const defined = new Map<number, Definition>();
  for (const { name, node } of captures) {
    if (name === "definition") defined.set(node.startIndex, [node.text, node.startPosition.row + 1]);
  }
  const references = new Map<string, number>();
  for (const { node } of captures) {
    if (defined.has(node.startIndex)) continue;
    const name = text.slice(node.startIndex, node.endIndex);
    references.set(name, (references.get(name) ?? 0) + 1);
  }
  const definitions = [...defined.values()];
  return {
    definitions,
    references: [...references],
    names: documentTerms(definitions.map(([name]) => name).join(" ")),
    words: documentTerms(text),
  };
}

export async function loadExtractor(language: Language): Promise<Extractor> {
  const grammar = await Grammar.load(distFile("grammars", `tree-sitter-${language.grammar}.wasm`));
  const parser = new Parser().setLanguage(grammar);
  const query = new Query(grammar, language.query);
  return (text) => {
    const timeLeft = deadlineIn(MOST_MS_PER_FILE);
    const options = { progressCallback: () => timeLeft() <= 0 };
    // A parser that was stopped would otherwise resume its last file.
    parser.reset();
    const tree = parser.parse(text, null, options);
    try {
      return tagsFrom(text, tree ? query.captures(tree.rootNode, options) : []);
    } finally {
      tree?.delete();
    }
  };
}
