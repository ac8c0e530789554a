import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Answer, PROTOCOLS } from "./protocols.ts";

export interface ModelRequest {
  headers: IncomingHttpHeaders;
  body: any;
  /** Every string in the body, which is all that the model could read. */
  text: string;
}

export interface ScriptedModel {
  /** With no path. */
  url: string;
  requests: ModelRequest[];
  close(): void;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A model on loopback that speaks whichever protocol it is asked in. With no answer, it drops the connection. */
export async function startModel(
  answer: (request: ModelRequest) => Promise<Answer | undefined> | Answer | undefined,
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const path = incoming.url?.split("?")[0] ?? "";
    const encode = PROTOCOLS.find(([pattern]) => pattern.test(path))?.[1];
    const body = await json(incoming).catch(() => undefined);
    if (!encode || !body) return void response.writeHead(404).end("{}");

    const request = { headers: incoming.headers, body, text: stringsIn(body).join("\n") };
    requests.push(request);
    const reply = await answer(request);
    if (!reply) return void response.destroy();
    const wire = encode(
      { ...reply, inputTokens: reply.inputTokens ?? 100 },
      body,
      randomBytes(8).toString("hex"),
      path,
    );
    response.writeHead(200, { "content-type": "json" in wire ? "application/json" : "text/event-stream" });
    response.end("json" in wire ? JSON.stringify(wire.json) : `${wire.frames.join("\n\n")}\n\n`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, close: () => server.close().closeAllConnections() };
}
