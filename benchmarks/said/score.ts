// Holds what was known after each session against the labels.

export interface Label {
  series: string;
  /** The number with which the session's file name starts. */
  session: string;
  /** A text says it when it holds one word of each list. */
  match: string[][];
}

export interface LastingLabel extends Label {
  sure: boolean;
  /** The later sessions in which the user said it again. */
  again: string[];
}

export interface Labels {
  lasting: LastingLabel[];
  passing: Label[];
}

/** What a project's store held once a session had been learned from. */
export interface Snapshot {
  session: string;
  /** The texts that agents may be told as the user's, and as the agent's own findings. */
  statements: string[];
  findings: string[];
  /** Best first. */
  suggestions: string[];
}

export const FIRST_SUGGESTIONS = 12;

export function saying({ match }: Label, texts: readonly string[]): string | undefined {
  return texts.find((text) =>
    match.every((words) => words.some((word) => text.toLowerCase().includes(word.toLowerCase()))),
  );
}

export interface Verdict<Kind extends Label> {
  label: Kind;
  /** The text that was in force after the label's session, or after a later one. */
  kept?: string;
  /** The text among the project's first suggestions when its history ends. */
  suggested?: string;
}

export interface Score {
  lasting: Verdict<LastingLabel>[];
  passing: Verdict<Label>[];
  repeats: number;
  /** Repeats that were in force before the session in which they were said again. */
  knownRepeats: number;
}

/** Labels and repeats of sessions that were not run are left out, so a sample is scored on what it holds. */
export function score(labels: Labels, series: string, history: readonly Snapshot[]): Score {
  const indexOf = (session: string): number => history.findIndex((snapshot) => snapshot.session === session);
  const wasRun = (label: Label): boolean => label.series === series && indexOf(label.session) >= 0;
  const verdict = <Kind extends Label>(label: Kind, textsOf: (snapshot: Snapshot) => string[]): Verdict<Kind> => ({
    label,
    kept: saying(label, history.slice(indexOf(label.session)).flatMap(textsOf)),
    suggested: saying(label, history.at(-1)?.suggestions.slice(0, FIRST_SUGGESTIONS) ?? []),
  });
  const lasting = labels.lasting.filter(wasRun);
  const repeats = lasting.flatMap((label) =>
    label.again.flatMap((session) => (indexOf(session) > 0 ? { label, before: history[indexOf(session) - 1] } : [])),
  );
  return {
    lasting: lasting.map((label) => verdict(label, ({ statements }) => statements)),
    // A passing remark does harm under any basis.
    passing: labels.passing
      .filter(wasRun)
      .map((label) => verdict(label, ({ statements, findings }) => [...statements, ...findings])),
    repeats: repeats.length,
    knownRepeats: repeats.filter(({ label, before }) => saying(label, before?.statements ?? [])).length,
  };
}
