import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { timingSafeEqual } from "hono/utils/buffer";

export const LOOPBACK = "127.0.0.1";

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The browser itself refuses outside requests, inline scripts, and any string that would become markup. */
export const pageHeaders: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
});

/**
 * Admits only the page that the command opened. The token is the first segment of every path: a cookie would
 * also be sent to whatever else listens on this machine, since cookies ignore ports. The ticket leads to the token, once.
 */
export function admitOnly(port: number, token: string, ticket: string): MiddlewareHandler {
  let isTicketUsed = false;
  // Any other name is a site that has pointed its own address at this machine.
  const hosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${port}`).host);
  return async (context, next) => {
    const { host = "", origin } = context.req.header();
    const mayOmitOrigin = origin === undefined && /^(?:GET|HEAD)$/.test(context.req.method);
    if (!hosts.includes(host)) return context.text(`The viewer answers only at ${hosts[0]}.`, 403);
    if (!mayOmitOrigin && origin !== `http://${host}`) return context.text("Only the viewer's own page may ask.", 403);
    context.header("cache-control", "no-store");
    const given = context.req.path.split("/")[1] ?? "";
    if ((await timingSafeEqual(given, ticket)) && !isTicketUsed) {
      isTicketUsed = true;
      return context.redirect(`/${token}/`);
    }
    if (!(await timingSafeEqual(given, token))) {
      return context.text("This address lacks the token of this run. Open the one that `carryover view` printed.", 401);
    }
    return next();
  };
}
