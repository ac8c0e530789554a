import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { buffer } from "node:stream/consumers";

/** Node's own `fetch` gives up after five silent minutes. A model on a CPU can take longer, so only our deadline counts. */
export const patientFetch: typeof fetch = async (address, { method, headers, body, signal } = {}) => {
  const url = new URL(String(address));
  const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options).end(body);
  const [response] = await once(request, "response");
  // From here on, a fault shows in reading the response.
  request.on("error", () => {});
  return new Response(new Uint8Array(await buffer(response)), {
    status: response.statusCode,
    headers: response.headers,
  });
};
