const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** A model on a CPU can be silent for longer than the usual five minutes, so only our own deadline counts. */
const NO_TIMEOUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** `fetch` through the proxy that the environment names. A server on this machine is always reached directly. */
export async function fetchModel(address: string | URL | Request, init?: RequestInit): Promise<Response> {
  const { default: undici } = await import("undici");
  const url = new URL(String(address));
  const dispatcher = LOOPBACK.test(url.hostname)
    ? new undici.Agent(NO_TIMEOUTS)
    : new undici.EnvHttpProxyAgent({ ...NO_TIMEOUTS, proxyTunnel: false });
  // undici declares its own copies of the web's types.
  const response = undici.fetch(url, { ...init, dispatcher } as never) as unknown as Promise<Response>;
  return response.finally(() => void dispatcher.close());
}
