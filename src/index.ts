export { CarryoverError, type ErrorCode } from "./project/errors.ts";
