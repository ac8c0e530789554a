import { join } from "node:path";
import { CHECKOUT } from "./scratch.ts";

/** Where tests and benchmarks keep the search model between runs. */
export const MODEL_CACHE: string = join(CHECKOUT, ".cache/search-model");
