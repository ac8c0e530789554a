import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { distFile } from "../../installation.ts";
import { asArray, asObject, type JsonObject, parseObject } from "../../project/json.ts";
import { isOnPath } from "../../project/program.ts";
import { peekSettings } from "./host-files.ts";
import { isOurHook } from "./recognise.ts";

/** The names under which Codex files its trust in our hooks: the file, the event and the hook's position. */
function trustKeys(file: string): string[] {
  return Object.entries(asObject(peekSettings(file).hooks)).flatMap(([event, groups]) => {
    const name = event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
    return asArray(groups).flatMap((group, groupIndex) =>
      asArray(asObject(group).hooks).flatMap((handler, index) =>
        isOurHook(handler) ? `${file}:${name}:${groupIndex}:${index}` : [],
      ),
    );
  });
}

/** Empty when Codex cannot be asked. */
function listHooks(root: string): JsonObject[] {
  if (!isOnPath("codex")) return [];
  const options = { cwd: root, encoding: "utf8", windowsHide: true } as const;
  const { stdout } = spawnSync(process.execPath, [distFile("codex-hooks.worker.js")], options);
  return asArray(parseObject(stdout ?? "")?.hooks).map(asObject);
}

/** Codex trusts a hash of each hook's definition, and only Codex can say whether that still matches. */
export function hookTrust(root: string, hooksFile: string, configFile: string): "trusted" | "untrusted" | "changed" {
  const keys = trustKeys(hooksFile);
  const states = asObject(asObject(peekSettings(configFile).hooks).state);
  const wasTrusted = (key: string): unknown =>
    asObject(states[key]).trusted_hash && asObject(states[key]).enabled !== false;
  if (keys.length === 0 || !keys.every(wasTrusted)) return "untrusted";
  const listed = listHooks(root).filter(({ key }) => keys.includes(String(key)));
  if (listed.length > 0) return listed.every(({ trustStatus }) => trustStatus === "trusted") ? "trusted" : "changed";
  // Trust is saved in the config, so none can have been given to hooks that were written after it.
  return statSync(hooksFile).mtimeMs > statSync(configFile).mtimeMs ? "changed" : "trusted";
}
