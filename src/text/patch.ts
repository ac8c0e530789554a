import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";

/** A patch for `git apply`. Without `before`, the file is new. */
export function patchOf(path: string, before: string | undefined, after: string): string {
  const from = before === undefined ? "/dev/null" : `a/${path}`;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(from, `b/${path}`, before ?? "", after, undefined, undefined, options);
}
