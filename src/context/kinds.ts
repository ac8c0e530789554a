/** The brief's sections, in the order in which they are printed. */
export const SECTIONS = [
  "work",
  "next",
  "verified",
  "unproven",
  "avoid",
  "knowledge",
  "skills",
  "contract",
  "map",
  "warnings",
] as const;
export type Section = (typeof SECTIONS)[number];

export interface KindOfLine {
  section: Section;
  /** Printed before the body, unless the candidate brings its own. */
  label?: string;
  /** From 0 to 100: how much such a line helps when nothing is known of what the agent will do. */
  worth: number;
  /** The line says by itself that it was observed, so it has no "[observed]". */
  plain?: boolean;
  /** The most lines of this kind in one brief or note. */
  most?: number;
}

const TABLE = {
  work: { section: "work", worth: 99, plain: true },
  progress: { section: "work", worth: 90, plain: true },
  "other-work": { section: "work", worth: 75 },
  aside: { section: "work", worth: 50, plain: true },
  next: { section: "next", label: "Next", worth: 97, plain: true },
  verified: { section: "verified", label: "Verified", worth: 88, plain: true },
  doubt: { section: "unproven", worth: 91, plain: true },
  failing: { section: "unproven", label: "Failing", worth: 85, plain: true },
  unproven: { section: "unproven", label: "Unproven", worth: 74, plain: true },
  "task-constraint": { section: "avoid", label: "Constraint", worth: 90 },
  rule: { section: "avoid", label: "Avoid", worth: 79 },
  trap: { section: "avoid", label: "Avoid", worth: 77 },
  "lock-file": { section: "avoid", label: "Avoid", worth: 70 },
  "past-failure": { section: "avoid", label: "Known", worth: 55 },
  habit: { section: "knowledge", worth: 78 },
  constraint: { section: "knowledge", label: "Constraint", worth: 76 },
  preference: { section: "knowledge", label: "Preference", worth: 70 },
  note: { section: "knowledge", worth: 66 },
  remark: { section: "knowledge", worth: 55 },
  decision: { section: "knowledge", label: "Decision", worth: 52 },
  fact: { section: "knowledge", label: "Fact", worth: 48 },
  recipe: { section: "knowledge", label: "Recipe", worth: 42 },
  history: { section: "knowledge", worth: 30 },
  skill: { section: "skills", worth: 44 },
  route: { section: "contract", label: "Route (soft)", worth: 85, plain: true },
  "entry-points": { section: "map", label: "Entry points", worth: 45 },
  warning: { section: "warnings", label: "Warning", worth: 95, plain: true },
  pointer: { section: "warnings", worth: 30, plain: true },
} as const satisfies Record<string, KindOfLine>;

export type CandidateKind = keyof typeof TABLE;

/** Every kind of thing that an agent may be told. A new kind is one more row. */
export const KINDS_OF_LINE: Record<CandidateKind, KindOfLine> = TABLE;
