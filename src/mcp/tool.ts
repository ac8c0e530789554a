import type { McpServer, StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import * as z from "zod";
import { withStore } from "../lifecycle/open.ts";
import type { Store } from "../memory/store.ts";
import { isObject } from "../project/json.ts";

export interface Tool {
  readOnly: boolean;
  register(server: McpServer): void;
}

interface ToolDefinition<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  readOnly: boolean;
  input: Shape;
  run(store: Store, input: z.infer<z.ZodObject<Shape>>): string | Promise<string>;
}

/** What else a value may stand for: "5" for a number, '["a.js"]' or "a.js" for a list, 404 for a text. */
function readingsOf(value: unknown): unknown[] {
  if (typeof value !== "string") return typeof value === "number" && value !== 0 ? [String(value)] : [];
  try {
    return [JSON.parse(value), [value]];
  } catch {
    // What may be several things is reported, and not taken for the name of one.
    return /^\s*\[|[,\n]/.test(value) ? [] : [[value]];
  }
}

/** Some clients send every argument as text, and some guess a type from how the text looks. */
function inItsType(value: unknown, schema: z.core.$ZodType | undefined): unknown {
  const fits = (reading: unknown): boolean => !schema || reading === null || z.safeParse(schema, reading).success;
  const reading = [value, ...readingsOf(value)].find(fits);
  return reading === undefined ? value : reading;
}

/** Some models fill every argument, with null, "", 0 or [] for those that they do not mean to use. */
const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.some(Boolean) : Boolean(value));

function asMeant(values: unknown, shape: z.ZodRawShape): unknown {
  if (!isObject(values)) return values;
  const entries = Object.entries(values).map(([name, value]) => [name, inItsType(value, shape[name])]);
  return Object.fromEntries(entries.filter(([, value]) => isGiven(value)));
}

/** The tool list sits in the agent's window all session, so it carries no keyword that does not help a model to call it. */
function compact<Schema extends z.ZodType>(schema: Schema): StandardSchemaWithJSON<z.input<Schema>, z.output<Schema>> {
  const noise = ["$schema", "minimum", "maximum", "additionalProperties"];
  const text = JSON.stringify(z.toJSONSchema(schema), (key, value) => (noise.includes(key) ? undefined : value));
  const published = (): Record<string, unknown> => JSON.parse(text);
  return { "~standard": { ...schema["~standard"], jsonSchema: { input: published, output: published } } };
}

/** The SDK turns what `run` throws into a tool error that the agent can read. */
export function defineTool<Shape extends z.ZodRawShape>({
  name,
  description,
  readOnly,
  input,
  run,
}: ToolDefinition<Shape>): Tool {
  const annotations = readOnly ? { readOnlyHint: true } : { destructiveHint: false, openWorldHint: false };
  return {
    readOnly,
    register(server) {
      server.registerTool(
        name,
        {
          description,
          inputSchema: compact(z.preprocess((values) => asMeant(values, input), z.strictObject(input))),
          annotations,
        },
        async (values) => {
          const text = await withStore(undefined, (store) => run(store, values as z.infer<z.ZodObject<Shape>>));
          return { content: [{ type: "text", text }] };
        },
      );
    },
  };
}
