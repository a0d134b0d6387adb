// @ts-check
// The token travels in a header and never in a cookie, so no other site can have
// the browser send it.

const tokenKey = "token";

export class Locked extends Error {}

/** @param {string | null} token */
export function keepToken(token) {
  if (token) sessionStorage.setItem(tokenKey, token);
  else sessionStorage.removeItem(tokenKey);
}

/**
 * Asks the admin address for JSON. With a body, it is a command.
 * @param {string} path
 * @param {{query?: Record<string, string>, body?: string[]}} request
 * @returns {Promise<any>}
 */
export async function ask(path, { query = {}, body } = {}) {
  const token = sessionStorage.getItem(tokenKey);
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: token ? { Authorization: `Bearer ${encodeURI(token)}` } : {},
    // A restore takes as long as it takes.
    signal: body ? null : AbortSignal.timeout(20_000),
  }).catch(() => Promise.reject(new Error("the server does not answer")));
  if (response.status === 401) throw new Locked("this needs the admin token");
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * Runs a step about once a second while the page is in view, and less often if it
 * is slow. What it returns has the next step come at once.
 * @param {() => Promise<void>} step
 */
export function poll(step) {
  let wake = () => {};
  let hurried = false;
  (async () => {
    for (;;) {
      const began = performance.now();
      hurried = false;
      if (!document.hidden) await step().catch(reportError);
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
        setTimeout(wake, hurried ? 0 : Math.min(Math.max(1000, performance.now() - began), 5000));
      });
    }
  })();
  return () => {
    hurried = true;
    wake();
  };
}
