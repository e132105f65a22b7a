// Asking the app. A proxy's or a wifi portal's own page is no answer.

/** @import { Pairs } from "./types.js" */
/** @typedef {{ status: number, text: string, isPage: boolean, stored: number | null, isTheirs?: boolean }} Answer */

export const ROOT = document.documentElement.dataset.root ?? "/";

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The app's answer, or null. With `values`, it is a POST.
 * @param {string} url
 * @param {{ values?: Pairs, token?: string, patience?: number, headers?: object, control?: AbortController }} [options]
 * @returns {Promise<Answer | null>}
 */
export async function request(url, { values, token, patience = 8000, headers, control = new AbortController() } = {}) {
  const body = values && new URLSearchParams(values);
  // After a restart of the browser a stored form's token may be no good, but the page's is.
  if (token) body?.set("csrf_token", token);
  const timer = setTimeout(() => control.abort(), patience);
  try {
    // With a cache, a second tab's request for the same address would queue behind the first.
    const how = { method: body ? "POST" : "GET", body, signal: control.signal, cache: /** @type {const} */ ("no-store") };
    const response = await fetch(url, { ...how, headers: { "HX-Request": "true", ...headers } });
    const [kind, stored] = ["Lorum-Answer", "Lorum-Stored"].map((name) => response.headers.get(name));
    const answer = { status: response.status, text: await response.text(), isPage: kind === "page", stored: stored === null ? null : Number(stored), isTheirs: response.headers.has("Lorum-Theirs") };
    return kind || answer.status === 204 ? answer : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
