import type { CommandModule } from "./program.ts";

/** The build turns this into one lazily loaded chunk for each file in `commands/`. */
export function loadCommand(name: string): Promise<CommandModule> {
  return import(`./commands/${name}.ts`);
}
