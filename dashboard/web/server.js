// The plugin's routes. Every score and every sentence about one comes from them.

import { authedFetch, createContext, useContext, useEffect, useState } from "./sdk.js";

const ROUTES = "/api/plugins/accountability-partner";
const UNREACHABLE = "The dashboard does not answer. Check that `hermes dashboard` is still running.";
const ADVICE = {
  401: "This dashboard session has ended. Reload the page.",
  404: "The plugin is not running in this dashboard. Restart `hermes dashboard`, and if that does not help, see Hermes's log.",
  422: "That could not be read, so nothing changed.",
};

/** Goes up whenever what is shown may be out of date. */
export const Revision = createContext(0);

async function request(path, options) {
  const response = await authedFetch(`${ROUTES}/${path}`, options).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  throw new Error(ADVICE[response.status] ?? body?.detail ?? UNREACHABLE);
}

export function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Gives `{ data }` or `{ error }`. The last answer stays until the next has come, so nothing flickers. */
export function useRoute(path) {
  const revision = useContext(Revision);
  const [answer, setAnswer] = useState({});
  useEffect(() => {
    let isWanted = true;
    request(path)
      .then(
        (data) => ({ data }),
        (error) => ({ error: error.message }),
      )
      .then((fresh) => isWanted && setAnswer(fresh));
    return () => {
      isWanted = false;
    };
  }, [path, revision]);
  return answer;
}
