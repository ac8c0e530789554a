import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText, writeText } from "../../project/files.ts";
import { parseObject } from "../../project/json.ts";
import { fingerprint } from "../../project/text.ts";
import type { Model, Question } from "../models/model.ts";

export interface RememberingModel extends Model {
  hasAnswered(question: Question<unknown>): boolean;
}

/** Keeps each answer on disk as it arrives, so that a dream that stops goes on from there without paying again. */
export function remembering(model: Model, folder: string): RememberingModel {
  const fileOf = ({ system, prompt }: Question<unknown>): string =>
    join(folder, "answers", `${fingerprint([model.name, system, prompt].join("\n"))}.json`);
  return {
    ...model,
    hasAnswered: (question) => existsSync(fileOf(question)),
    async ask(question) {
      const kept = question.schema.safeParse(parseObject(readText(fileOf(question)) ?? ""));
      if (kept.success) return kept.data;
      const answer = await model.ask(question);
      writeText(fileOf(question), JSON.stringify(answer));
      return answer;
    },
  };
}
