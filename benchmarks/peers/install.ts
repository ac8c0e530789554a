import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "../../.cache/peers");

/** Installs the other memory systems under .cache/, and returns a folder that holds their commands. */
export function installPeers(): string {
  const bin = join(FOLDER, "bin");
  if (existsSync(bin)) return bin;
  mkdirSync(FOLDER, { recursive: true });
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: FOLDER, stdio: "inherit" });
  run("python3", "-m", "venv", "python");
  run(join(FOLDER, "python/bin/pip"), "install", "--quiet", "aictx==7.0.1");
  run("npm", "install", "--prefix", ".", "--ignore-scripts=false", "@os-eco/mulch-cli@0.10.7", "bun@1.5.0");
  mkdirSync(bin);
  symlinkSync("../python/bin/aictx", join(bin, "aictx"));
  for (const name of ["mulch", "bun"]) symlinkSync(`../node_modules/.bin/${name}`, join(bin, name));
  return bin;
}
