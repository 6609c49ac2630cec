// The plugin's routes. Every score and every sentence about one comes from them.

import { authedFetch, createContext, useContext, useEffect, useState } from "./sdk.js";
import { words } from "./words.js";

const ROUTES = "/api/plugins/accountability-partner";
const PATIENCE = 30 * 1000;

/** Goes up whenever what is shown may be out of date. */
export const Revision = createContext(0);

/** The request may or may not have arrived. */
export class NoReply extends Error {}

async function request(path, options) {
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await authedFetch(`${ROUTES}/${path}`, { ...options, signal }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  const advice = { 401: words.session_ended, 404: words.not_running, 422: words.unreadable };
  const refusal = advice[response?.status] ?? body?.detail;
  throw refusal ? new Error(refusal) : new NoReply(words.unreachable);
}

/** A click that gets no reply is sent once more. Its key keeps the server from saving it twice. */
export function post(path, click) {
  const body = JSON.stringify({ ...click, key: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  const send = () => request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  return send().catch((error) => {
    if (error instanceof NoReply) return send();
    throw error;
  });
}

/** Gives `{ data, error }`. The last data stays until the next has come, so that nothing typed is lost. */
export function useRoute(path) {
  const revision = useContext(Revision);
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let isWanted = true;
    request(path).then(
      (data) => isWanted && setAnswer({ data }),
      (error) => isWanted && setAnswer(({ data }) => ({ data, error: error.message })),
    );
    return () => {
      isWanted = false;
    };
  }, [path, revision]);
  return answer;
}
