import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node, parseTree, stripComments } from "jsonc-parser";
import { SERVER_NAME, type Settings } from "../../hosts/wiring/profile.ts";
import { isOurHook, isOurServer } from "../../hosts/wiring/recognise.ts";
import { CarryoverError } from "../../project/errors.ts";
import { parseSettings } from "../../project/jsonc.ts";
import { type Edit, lineEnding } from "./edit.ts";
import { appendTo, removeNode } from "./json-text.ts";

const rootOf = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

/** Of two equal keys the last one counts, as it does for the hosts. */
function child(node: Node | undefined, key: string): Node | undefined {
  return node?.type === "object"
    ? node.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1]
    : undefined;
}

const nodeAt = (text: string, path: string[]): Node | undefined => path.reduce(child, rootOf(text));

const itemsOf = (node: Node | undefined): Node[] => (node?.type === "array" && node.children) || [];

const valueAt = (node: Node): unknown => structuredClone(getNodeValue(node));

/** Our handlers in one event's list, which holds handlers or groups of them. */
function ourHandlers(list: Node | undefined): Node[] {
  return itemsOf(list)
    .flatMap((item) => [item, ...itemsOf(child(item, "hooks"))])
    .filter((node) => isOurHook(getNodeValue(node)));
}

/** The node, or the largest thing around it that would be left empty without it. */
function withEmptiedParents(node: Node): Node {
  const { parent } = node;
  if (!parent?.parent) return node;
  // A group is a matcher and its handlers, and means nothing without them.
  const isGroup = parent.type === "object" && parent.parent.type === "array";
  return parent.type === "property" || isGroup || parent.children?.length === 1 ? withEmptiedParents(parent) : node;
}

function removeEach(text: string, find: (text: string) => Node | undefined): string {
  const node = find(text);
  return node ? removeEach(removeNode(text, withEmptiedParents(node)), find) : text;
}

/** Hooks and an MCP server in a JSON settings file, which may have comments and trailing commas. */
export function jsonSettings(file: string, { hooks = {}, server, boilerplate = {} }: Settings): Edit {
  /** Adds a property, or with a list an item, creating what is missing on the way. */
  function put(text: string, path: string[], value: unknown): string {
    const node = nodeAt(text, path);
    const key = path.at(-1) ?? "";
    if (!node) return put(text, path.slice(0, -1), { [key]: value });
    if (node.type !== (Array.isArray(value) ? "array" : "object")) {
      const expected = Array.isArray(value) ? "a list" : "an object";
      throw new CarryoverError("INVALID_FILE", `${file}: "${path.join(".")}" must be ${expected}. Fix it, then retry.`);
    }
    if (Array.isArray(value)) return appendTo(text, node, value[0]);
    const [name, inner] = Object.entries(value as object)[0] ?? [];
    return appendTo(text, node, inner, name);
  }

  const eventsIn = (text: string): string[] =>
    (nodeAt(text, ["hooks"])?.children ?? []).map(({ children }) => children?.[0]?.value);

  const withoutHooks = (text: string, event: string): string =>
    removeEach(text, (current) => ourHandlers(nodeAt(current, ["hooks", event]))[0]);

  const withoutServer = (text: string): string =>
    removeEach(text, (current) => {
      const node = server && nodeAt(current, [server.table, SERVER_NAME]);
      return node && isOurServer(valueAt(node)) ? node : undefined;
    });

  function withHook(text: string, [event, entry]: [string, unknown]): string {
    const list = nodeAt(text, ["hooks", event]);
    const isThere =
      ourHandlers(list).length === 1 && itemsOf(list).some((item) => isDeepStrictEqual(valueAt(item), entry));
    return isThere ? text : put(withoutHooks(text, event), ["hooks", event], [entry]);
  }

  function withServer(text: string): string {
    if (!server) return text;
    const node = nodeAt(text, [server.table, SERVER_NAME]);
    // An entry that the user has adapted is theirs.
    if (node && (isDeepStrictEqual(valueAt(node), server.entry) || !isOurServer(valueAt(node)))) return text;
    return put(withoutServer(text), [server.table], { [SERVER_NAME]: server.entry });
  }

  return {
    add(original) {
      const settings = parseSettings(original, file);
      const eol = lineEnding(original);
      let text = rootOf(original) ? original : `${original}${/[^\n]$/.test(original) ? eol : ""}{}${eol}`;
      for (const [key, value] of Object.entries(boilerplate))
        if (!(key in settings)) text = put(text, [], { [key]: value });
      const retired = eventsIn(text).filter((event) => !Object.hasOwn(hooks, event));
      return withServer(Object.entries(hooks).reduce(withHook, retired.reduce(withoutHooks, text)));
    },
    strip(text) {
      parseSettings(text, file);
      return withoutServer(eventsIn(text).reduce(withoutHooks, text));
    },
    isBlank: (text) =>
      stripComments(text) === text && Object.keys(parseSettings(text, file)).every((key) => key in boilerplate),
  };
}
