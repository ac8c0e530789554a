import type { Details, Nearby, Rule } from "./reader.ts";

const NEARBY_LINES = 12;

export interface Match {
  details: Details;
  /** The other lines that went into the details, by index. */
  used: number[];
}

/** What a rule makes of one line, with the lines around it. */
export function matchRule(rule: Rule, lines: readonly string[], index: number): Match | undefined {
  const match = rule.line.exec(lines[index] ?? "");
  return match ? complete(rule, groupsOf(match), lines, index) : undefined;
}

/** Apart from `matchRule`, so that the many lines that match nothing pay for no closures. */
function complete(rule: Rule, found: Details, lines: readonly string[], index: number): Match | undefined {
  const used: number[] = [];

  const seek = (step: number, pattern: RegExp, within = NEARBY_LINES): [number, Details] | undefined => {
    for (let at = index + step; Math.abs(at - index) <= within; at += step) {
      const line = lines[at];
      if (line === undefined) break;
      const fit = pattern.exec(line);
      if (fit) return [at, groupsOf(fit)];
      if (step > 0 && rule.line.test(line)) break;
    }
    return undefined;
  };
  const take = (hit: [number, Details] | undefined): Details | undefined => {
    if (hit?.[1].message) used.push(hit[0]);
    return hit?.[1];
  };
  const nearby: Nearby = {
    above: (pattern, within) => take(seek(-1, pattern, within)),
    below: (pattern, within) => take(seek(1, pattern, within)),
    precedes: (pattern, within) => seek(1, pattern, within) !== undefined,
  };

  const more = rule.more ? rule.more(nearby, found) : {};
  return more && { details: { ...found, ...more }, used };
}

/** Groups that took no part are left out, so that spreading them erases nothing. */
function groupsOf(match: RegExpExecArray): Details {
  const groups: Record<string, string> = {};
  for (const name in match.groups) if (match.groups[name]) groups[name] = match.groups[name];
  return groups;
}
