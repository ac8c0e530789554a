import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { distFile } from "../installation.ts";
import { withStore } from "../lifecycle/open.ts";
import { CarryoverError, codeOf } from "../project/errors.ts";
import { admitOnly, LOOPBACK, pageHeaders } from "./access.ts";
import { createApi } from "./api.ts";

export interface ViewerOptions {
  cwd: string;
  /** Default: any free one. */
  port?: number;
}

export interface Viewer {
  /** It holds the token, so whoever has it can read and change this memory until `close`. */
  url: string;
  /** Good for one visit. It is for a browser's command line, which other users of the machine can read. */
  oneTimeUrl: string;
  close(): Promise<void>;
}

const FILES = {
  "/": ["index.html", "text/html"],
  "/page.js": ["page.js", "text/javascript"],
  "/page.css": ["page.css", "text/css"],
  "/icon.svg": ["icon.svg", "image/svg+xml"],
} as const;

const PORT_PROBLEMS: Record<string, string> = { EADDRINUSE: "is in use", EACCES: "needs more privileges" };

function createApp(cwd: string, port: number, token: string, ticket: string): Hono {
  const app = new Hono();
  app.use(pageHeaders, admitOnly(port, token, ticket));
  app.route(`/${token}/api`, createApi(cwd));
  app.get(`/${token}`, (context) => context.redirect(`/${token}/`));
  for (const [path, [file, type]] of Object.entries(FILES)) {
    app.get(`/${token}${path}`, async (context) =>
      context.body(await readFile(distFile("viewer", file), "utf8"), 200, { "content-type": `${type}; charset=utf-8` }),
    );
  }
  return app;
}

export async function startViewer({ cwd, port: wanted = 0 }: ViewerOptions): Promise<Viewer> {
  // A store that cannot be opened is reported here, and the first page does not wait for the index.
  await withStore(cwd, () => {});
  const server = createServer().listen(wanted, LOOPBACK);
  await once(server, "listening").catch((error) => {
    const problem = PORT_PROBLEMS[codeOf(error) ?? ""];
    if (!problem) throw error;
    throw new CarryoverError("REFUSED", `Port ${wanted} ${problem}. Choose another, or leave out --port.`);
  });
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(16).toString("hex");
  const ticket = randomBytes(16).toString("hex");
  server.on("request", getRequestListener(createApp(cwd, port, token, ticket).fetch, { overrideGlobalObjects: false }));
  return {
    url: `http://${LOOPBACK}:${port}/${token}/`,
    oneTimeUrl: `http://${LOOPBACK}:${port}/${ticket}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
