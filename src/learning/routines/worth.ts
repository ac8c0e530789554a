// A skill costs tokens at every request that it is told at, so each of its parts is counted against those requests.
import { headOf } from "../../evidence/programs.ts";
import { codeSpans, squeeze } from "../../text/code-spans.ts";
import { stemsOf } from "../../text/likeness.ts";
import { literalsOf, occursIn } from "../grounding.ts";
import { isRunOf, patternsIn } from "./commands.ts";
import { hasCue } from "./cues.ts";
import { MIN_SESSIONS, sessionsOf, shareOf } from "./find.ts";
import type { Request } from "./requests.ts";

const LEAST_SHARE = { cue: 0.8, step: 0.7, gain: 1 / 3 };
const MAX_CUE_WORDS = 3;
/** A shorter piece of text is found anywhere. */
const MIN_SIGN_CHARACTERS = 4;

/** A request that was cut short, or only answered in words, says nothing for or against a step. */
const wasWorkedOn = ({ ran, edited }: Request): boolean => ran.length + edited.length > 0;

/** Whether the agent tried one of the step's commands, or changed a file that it names. */
function follows({ ran, edited }: Request, step: string): boolean {
  const tried = ran.flatMap(({ worked, failure }) => [...worked, failure?.command ?? []].flat());
  const patterns = codeSpans(step).flatMap(patternsIn);
  const names = (path: string): boolean => literalsOf(step).some((literal) => occursIn(path, literal));
  return (
    patterns.some((pattern) => tried.some((run) => headOf(run) === headOf(pattern) || isRunOf(pattern, run))) ||
    edited.some(names)
  );
}

export interface Reading {
  /** The requests that the model saw, and those of them that it says the skill is for. */
  shown: readonly Request[];
  cited: readonly Request[];
  steps: readonly string[];
}

/** The cues for which the skill suits nearly all past requests. One that nobody has used needs two words. */
export function sureCues(offered: string[], history: readonly Request[], { shown, cited, steps }: Reading): string[] {
  const suits = (one: Request): boolean =>
    shown.includes(one) ? cited.includes(one) : steps.some((step) => follows(one, step));
  const isSure = (asked: Request[]): boolean => asked.length === 0 || shareOf(asked, suits) >= LEAST_SHARE.cue;
  const telling = history.filter((one) => shown.includes(one) || wasWorkedOn(one));
  const tried = offered.map((cue) => ({ cue, asked: telling.filter(({ stems }) => hasCue(stems, cue)) }));
  const kept = new Map<string, Request[]>();
  // A wide cue is also judged by what it adds to narrower ones, whose requests would hide its misses.
  for (const { cue, asked } of tried.sort((a, b) => a.asked.length - b.asked.length)) {
    const { size } = stemsOf(cue);
    const met = new Set([...kept.values()].flat());
    const isSized = size <= MAX_CUE_WORDS && (asked.length > 0 || size > 1);
    if (isSized && isSure(asked) && isSure(asked.filter((one) => !met.has(one)))) kept.set(cue, asked);
  }
  return offered.filter((cue) => kept.has(cue));
}

/** Whether most requests took the step. The way may have changed, so they count from the first that did. */
export function isUsualStep(step: string, told: readonly Request[]): boolean {
  const worked = told.filter(wasWorkedOn);
  const first = worked.findIndex((request) => follows(request, step));
  return first < 0 || shareOf(worked.slice(first), (request) => follows(request, step)) >= LEAST_SHARE.step;
}

/** Whether what the skill would save came up often enough. `signs` are pieces of errors, commands or the user's words. */
export function isGainShown(signs: readonly string[], told: readonly Request[]): boolean {
  const plain = (text: string): string => squeeze(text).toLowerCase();
  const wanted = signs.map(plain).filter(({ length }) => length >= MIN_SIGN_CHARACTERS);
  const lost = told.filter(({ turn, next = "", ran }) => {
    const texts = [turn.text, next, ...ran.flatMap(({ line, failure }) => [line, failure?.error ?? ""])].map(plain);
    return wanted.some((sign) => texts.some((text) => text.includes(sign)));
  });
  return sessionsOf(lost).length >= MIN_SESSIONS && lost.length / told.length >= LEAST_SHARE.gain;
}
