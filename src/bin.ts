#!/usr/bin/env node
import { runHook } from "./hook/loader.ts";

// Hooks run on every tool call, so they skip the ES module loader and the argument parser.
const [command, host, event] = process.argv.slice(2);
if (command === "hook" && host && !host.startsWith("-") && !event?.startsWith("-")) {
  runHook(host, event);
} else {
  const cli = "./cli.js";
  import(cli);
}
