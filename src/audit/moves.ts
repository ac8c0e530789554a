import { join } from "node:path";
import type { ScopedRule } from "../hosts/instruction-files.ts";
import { treeFolder } from "../memory/places.ts";
import { formatRecord } from "../memory/record-format.ts";
import { relativeTo } from "../project/paths.ts";
import { withoutLinks } from "../project/project.ts";
import { fingerprint, slugify } from "../project/text.ts";
import { splitLines } from "../text/markdown.ts";
import { filesOf, type HostLoads, type InstructionFile, loadsAtStart } from "./loads.ts";
import { givesOrders, type Movable, movableSections } from "./movable.ts";
import type { Tree } from "./tree.ts";

export interface SectionMove {
  file: string;
  line: number;
  title: string;
  /** The new rule or record. */
  to: string;
}

export interface Proposal {
  moves: SectionMove[];
  /** New files come first, so that an interruption loses no text. */
  changes: { path: string; before?: string; after: string }[];
}

interface Destination {
  path: string;
  text: string;
  /** What stays under the heading, for an agent that runs without our hooks. A host finds its own rules unaided. */
  pointer?: string;
}

function asRule(rule: ScopedRule, { title, text, folder }: Movable, isTaken: (path: string) => boolean): Destination {
  const name = slugify(title) || "rule";
  const plain = rule(name, `${folder}/**`);
  const { path, header } = isTaken(plain.path)
    ? rule(`${name}-${fingerprint(text).slice(0, 6)}`, `${folder}/**`)
    : plain;
  return { path, text: `---\n${header}\n---\n\n${text}\n` };
}

/** The id follows from the text, so that `--apply` writes exactly what the diff showed. */
function asRecord(tree: Tree, { title, text, folder }: Movable): Destination {
  const id = fingerprint(text).slice(0, 10);
  const kind = givesOrders(text) ? "constraint" : "fact";
  const path = `${relativeTo(tree.project.root, treeFolder(tree.project))}/${kind}s/${slugify(title, 24) || kind}-${id}.md`;
  const unused = { supersedes: [], pinned: false, triggers: [], extra: {} };
  return {
    path,
    text: formatRecord({ id, kind, basis: "user", text, paths: folder ? [{ path: folder }] : [], ...unused }),
    pointer: folder ? `Before working in \`${folder}/\`, read \`${path}\`.` : `See \`${path}\`.`,
  };
}

/** The file without these sections, which are in order. Where there is a pointer, the heading stays above it. */
function withoutSections(file: InstructionFile, moves: readonly { section: Movable; to: Destination }[]): string {
  const lines = splitLines(file.text);
  const newline = file.text.includes("\r\n") ? "\r\n" : "\n";
  for (const { section, to } of moves.toReversed()) {
    const start = section.start + (to.pointer ? (file.lines[section.start]?.heading?.lines ?? 1) : 0);
    lines.splice(start, section.end - start, to.pointer ? newline + to.pointer + newline + newline : "");
  }
  return lines.join("");
}

/** A host's own kind of rule will do only when the file has no other name, under which other hosts read it. */
function ruleFor(hosts: readonly HostLoads[], file: InstructionFile): ScopedRule | undefined {
  const sources = hosts.flatMap(({ loads }) => loads.filter((load) => load.file === file).map(({ source }) => source));
  const isShared = new Set(sources.map(({ path }) => path)).size > 1;
  return isShared ? undefined : sources.find((source) => source.scopedRule)?.scopedRule;
}

/** Moves that make the team's instruction files shorter and lose none of their text. */
export function proposeMoves(tree: Tree, hosts: readonly HostLoads[]): Proposal {
  const { root } = tree.project;
  const personal = new Set(filesOf(hosts, ({ source }) => source.personal === true));
  // Bytes that are not UTF-8 would not survive being written back.
  const files = filesOf(hosts, loadsAtStart).filter(
    (file) => file.inProject && !personal.has(file) && !file.text.includes("\ufffd"),
  );
  const ignored = tree.ignored(files.map(({ path }) => path));
  const taken = new Set<string>();
  const isTaken = (path: string): boolean => taken.has(path) || tree.has(path);
  const shared = files.filter(({ path }) => !ignored.has(path));
  const possible = shared.flatMap((file) => {
    const rule = ruleFor(hosts, file);
    return movableSections(tree, file).flatMap((section) => {
      const to = rule && section.folder ? asRule(rule, section, isTaken) : asRecord(tree, section);
      if (isTaken(to.path) || !relativeTo(root, withoutLinks(join(root, to.path)))) return [];
      taken.add(to.path);
      return { file, section, to };
    });
  });
  // Text that moved to where git ignores it would be gone from every other checkout.
  const unshared = tree.ignored([...taken]);
  const chosen = possible.filter(({ to }) => !unshared.has(to.path));

  const created = chosen.map(({ to }) => ({ path: to.path, after: to.text }));
  const shortened = shared.flatMap((file) => {
    const own = chosen.filter((move) => move.file === file);
    return own.length > 0 ? { path: file.path, before: file.text, after: withoutSections(file, own) } : [];
  });
  const moves = chosen.map(({ file, section, to }) => ({
    file: file.path,
    line: section.start + 1,
    title: section.title,
    to: to.path,
  }));
  return { moves, changes: [...created, ...shortened] };
}
