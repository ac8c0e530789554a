/** How a lesson is known: its remedy was seen to work, the user gave it, or it was only reasoned out. */
export const SKILL_BASES = ["observed-fix", "user-said", "hypothesis"] as const;
export type SkillBasis = (typeof SKILL_BASES)[number];

/** The highest test that a skill's present text has passed. Only the last two say that it helps. */
export const TRUST_LEVELS = ["untested", "well-formed", "findable", "reproduced", "proven"] as const;
export type Trust = (typeof TRUST_LEVELS)[number];

/** The author of what no model wrote. */
export const TEMPLATE_AUTHOR = "template";

/** The latest sessions that a skill names as its sources. */
export const MOST_SOURCES = 8;

/** What a SKILL.md says. */
export interface SkillDraft {
  name: string;
  description: string;
  body: string;
  basis?: SkillBasis;
  trust: Trust;
  /** `PROVIDER:NAME`, or `template`. */
  author?: string;
  /** The keys of the sessions that it came from. */
  sessions: string[];
  /** Error lines at which a hook shows it. */
  symptoms: string[];
  /** Of a routine: the words of a request at which a hook shows it. */
  cues?: string[];
  /** A command that was seen to fail, the one that then worked, and the commit at which that happened. */
  failing?: string;
  remedy?: string;
  commit?: string;
  /** Where a library's skill holds. */
  applies?: { platform?: string; toolchain?: string; paths?: string[] };
}

export interface ParsedSkill extends SkillDraft {
  /** Only a `learned` skill, whose text is still ours to the letter, is ever changed without approval. */
  authorship: "learned" | "edited" | "hand-written";
}

export interface Skill extends ParsedSkill {
  file: string;
  /** A `pending` skill waits for approval. It may be a proposed revision of an `active` one of the same name. */
  status: "active" | "pending" | "retired";
  /** Why it is pending or retired. */
  reason?: string;
  /** Whether its file is in the working tree, where git will carry it. */
  shared: boolean;
  origin: "here" | "team" | `library:${string}`;
}

export function isBorrowed({ origin }: Skill): boolean {
  return origin.startsWith("library:");
}

export function isSkillName(name: string): boolean {
  return name.length <= 64 && /^[a-z0-9]+(?:-[a-z0-9]+)*$/.test(name);
}
