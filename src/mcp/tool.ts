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

/** Some clients send every argument as text: "5" for a number, '["a.js"]' for a list. */
function fromText(value: unknown, schema: z.core.$ZodType | undefined): unknown {
  if (typeof value !== "string" || !schema || z.safeParse(schema, value).success) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Some models fill every argument, with null, "", 0 or [] for those that they do not mean to use. */
const isGiven = (value: unknown): boolean => (Array.isArray(value) ? value.some(Boolean) : Boolean(value));

function asMeant(values: unknown, shape: z.ZodRawShape): unknown {
  if (!isObject(values)) return values;
  const entries = Object.entries(values).map(([name, value]) => [name, fromText(value, shape[name])]);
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
