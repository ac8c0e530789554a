#!/usr/bin/env node
import { loadHook } from "./hook/loader.ts";

// Hooks run on every tool call, so they skip the ES module loader and the argument parser.
const [command, host, event] = process.argv.slice(2);
if (command === "hook" && host && !host.startsWith("-") && !event?.startsWith("-")) {
  loadHook(host, event);
} else {
  const cli = "./cli.js";
  import(cli);
}
