import { splitFrontMatter } from "../../memory/record-format.ts";
import { CarryoverError } from "../../project/errors.ts";
import { readText } from "../../project/files.ts";
import { asObject, asString, escapedJson, type JsonObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import { isSkillName, type ParsedSkill, SKILL_BASES, type SkillDraft, TRUST_LEVELS } from "./skill.ts";

export const MAX_SKILL_BYTES = 256 * 1024;
const MAX_DESCRIPTION = 1_024;

/** A checkout or an editor may change line endings and trailing space. That is no edit. */
function checksumOf(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  return fingerprint(lines.filter((line) => line && !line.startsWith("  checksum: ")).join("\n"));
}

/** Validators cut front matter at the first `---`, even inside quotes. */
function quoted(value: string): string {
  return escapedJson(value, /-(?=--)|[\u007f-\u009f\u2028\u2029]/g);
}

/** A valid Agent Skill. It never has `allowed-tools`, so it grants nothing. */
export function formatSkill(skill: SkillDraft): string {
  if (!isSkillName(skill.name)) {
    const rule = "Use up to 64 lower-case letters, digits and single hyphens.";
    throw new CarryoverError("REFUSED", `"${skill.name}" cannot name a skill. ${rule}`);
  }
  if (!skill.description.trim() || skill.description.length > MAX_DESCRIPTION) {
    throw new CarryoverError("REFUSED", `A skill's description needs 1 to ${MAX_DESCRIPTION} characters.`);
  }
  const { basis, trust, author, failing, remedy, commit } = skill;
  const lists = { sessions: skill.sessions.join(" "), symptoms: skill.symptoms.join("\n") };
  const scope = { ...skill.applies, paths: skill.applies?.paths?.join(" ") };
  const metadata = Object.entries({
    generator: "carryover",
    author,
    basis,
    trust,
    ...lists,
    cues: skill.cues?.join(", "),
    failing,
    remedy,
    commit,
    ...scope,
  });
  const header = [
    "---",
    `name: ${quoted(skill.name)}`,
    `description: ${quoted(skill.description)}`,
    "metadata:",
    ...metadata.flatMap(([key, value]) => (value ? `  ${key}: ${quoted(value)}` : [])),
  ].join("\n");
  const rest = `---\n\n${skill.body.trim()}\n`;
  return `${header}\n  checksum: "${checksumOf(`${header}\n${rest}`)}"\n${rest}`;
}

function fieldOf(fields: JsonObject, key: string): string | undefined {
  return asString(Object.entries(fields).find(([name]) => name.toLowerCase() === key)?.[1])?.trim() || undefined;
}

/** Reads anyone's SKILL.md, as leniently as the hosts do. The folder gives the name. */
export function parseSkill(text: string, name: string): ParsedSkill {
  const invalid = (): never => {
    const remedy = 'Start it with "---", "name: …", "description: …" and "---", each on a line of its own.';
    throw new CarryoverError("INVALID_FILE", `It has no description. ${remedy}`);
  };
  if (!text.includes("\0") && !/^\s*---[\s\S]*\n---/.test(text.replaceAll("\r", "\n"))) invalid();
  const { header, body } = splitFrontMatter(text);
  const metadata = asObject(header.metadata);
  const isOurs = fieldOf(metadata, "generator") === "carryover";
  const field = (key: string): string | undefined => (isOurs ? fieldOf(metadata, key) : undefined);
  const isIntact = field("checksum") === checksumOf(text);
  return {
    name,
    description: fieldOf(header, "description") ?? invalid(),
    body,
    authorship: isIntact ? "learned" : isOurs ? "edited" : "hand-written",
    basis: SKILL_BASES.find((basis) => basis === field("basis")),
    // A test speaks only for the text that it ran on.
    trust: TRUST_LEVELS.find((trust) => isIntact && trust === field("trust")) ?? "untested",
    author: field("author"),
    sessions: field("sessions")?.split(/\s+/) ?? [],
    symptoms: field("symptoms")?.split("\n") ?? [],
    cues: field("cues")?.split(/\s*,\s*/),
    failing: field("failing"),
    remedy: field("remedy"),
    commit: field("commit"),
    applies: {
      platform: fieldOf(metadata, "platform"),
      toolchain: fieldOf(metadata, "toolchain"),
      paths: fieldOf(metadata, "paths")?.split(/\s+/),
    },
  };
}

export function isAsLearned(text: string): boolean {
  return text.includes(`checksum: "${checksumOf(text)}"`);
}

/** Refuses a text that the hosts, or the Agent Skills validator, would not take. */
export function requireValidSkill(text: string, name: string): void {
  const { description, body } = parseSkill(text, name);
  const fault = [
    splitFrontMatter(text).header.name !== name && `Its front matter must say "name: ${name}", as its folder does.`,
    description.length > MAX_DESCRIPTION && `Its description is over ${MAX_DESCRIPTION} characters. Shorten it.`,
    !body && "It has no instructions. Write them under the front matter, or retire the skill.",
  ].find(Boolean);
  if (fault) throw new CarryoverError("INVALID_FILE", fault);
}

/** A skill's file with some words taken out. Losing them is no edit by a person, so a true checksum stays true. */
export function eraseFromSkill(text: string, erase: (text: string) => string): string {
  const erased = erase(text);
  return erased === text
    ? text
    : erased.replace(`checksum: "${checksumOf(text)}"`, `checksum: "${checksumOf(erased)}"`);
}

/** Whether Carryover first wrote this file, whoever has edited it since. */
export function isGeneratedSkill(file: string): boolean {
  return /^\s+generator: ["']?carryover\b/m.test(readText(file) ?? "");
}
