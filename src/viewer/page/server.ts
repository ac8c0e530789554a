import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

export interface Changes {
  /** Grows whenever what is on screen may be out of date. */
  version: number;
  /** Sends a change and reports how it went. Resolves to whether it was made. */
  send(path: string, change?: object): Promise<boolean>;
}

export const ChangesContext = createContext<Changes>({ version: 0, send: async () => false });

const STOPPED = "The viewer has stopped. Run `carryover view` again, and open the address that it prints.";

export async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(`api/${path}`, init).catch(() => undefined);
  // Another run on the same port has another token.
  if (!response || response.status === 401) throw new Error(STOPPED);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export interface Loaded<View> {
  view?: View;
  error?: string;
  /** An answer is on its way. Until it comes, `view` is the previous one. */
  busy: boolean;
}

export function useView<View>(path: string): Loaded<View> {
  const { version } = useContext(ChangesContext);
  const request = `${version} ${path}`;
  const [last, setLast] = useState<{ request?: string; view?: View; error?: string }>({});
  useEffect(() => {
    const aborter = new AbortController();
    ask<View>(path, { signal: aborter.signal })
      .then(
        (view) => ({ view }),
        (error: Error) => ({ error: error.message }),
      )
      .then((result) => {
        // What is on screen, an unsaved edit above all, can still be read and copied once the command has stopped.
        const hasStopped = "error" in result && result.error === STOPPED;
        if (!aborter.signal.aborted)
          setLast(({ view }) => ({ request, view: hasStopped ? view : undefined, ...result }));
      });
    return () => aborter.abort();
  }, [request, path]);
  return { ...last, busy: last.request !== request };
}
