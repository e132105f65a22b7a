// Asking the server for news, again and again. `lorum serve` holds each request until there is
// some. Any other server answers at once, and then this loop sets the pace.

const PACE_MS = 750;
const PATIENCE_MS = 4000;
const HELD_PATIENCE_MS = 26000; // The server holds a request for 20 s.

/**
 * @typedef {{ status: number, text: string }} Answer
 * @typedef {object} Follower
 * @property {() => string | null} address What to ask now, or null to stop for good.
 * @property {() => boolean} canWait False while it needs to know at once whether the server is there.
 * @property {(answer: Answer | null) => unknown} hear Null if the app did not answer.
 * @property {() => unknown} [rest] Called when the page is hidden, and asks nothing.
 */

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * The app's answer, or null. A proxy's or a wifi portal's own page is no answer.
 * @param {string} url
 * @param {boolean} waits
 * @param {AbortController} control
 * @returns {Promise<Answer | null>}
 */
async function ask(url, waits, control) {
  const timer = setTimeout(() => control.abort(), waits ? HELD_PATIENCE_MS : PATIENCE_MS);
  const headers = { "HX-Request": "true", ...(waits && { Prefer: "wait" }) };
  try {
    // With a cache, a second tab's request for the same address would queue behind the first.
    const response = await fetch(url, { headers, signal: control.signal, cache: "no-store" });
    const answer = { status: response.status, text: await response.text() };
    return response.headers.has("Lorum-Answer") || answer.status === 204 ? answer : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Follower} follower */
export async function follow({ address, canWait, hear, rest }) {
  let isFresh = true; // Just opened or woken, the page doesn't know whether the server is there.
  let interrupt = () => {};
  const wake = () => {
    isFresh = true;
    interrupt();
  };
  // A hidden page lets go of its request: a browser has only six connections to a host.
  document.addEventListener("visibilitychange", wake);
  for (const type of ["online", "pageshow", "pagehide"]) addEventListener(type, wake);
  /** @type {(done?: Promise<void>) => Promise<void>} */
  const sleep = (done) => new Promise((resolve) => ((interrupt = resolve), done?.then(resolve)));

  for (let url = address(); url; url = address()) {
    if (document.hidden) {
      rest?.();
      await sleep();
      continue;
    }
    const waits = !isFresh && canWait();
    const paced = pause(PACE_MS);
    const control = new AbortController();
    let isDropped = false;
    isFresh = false;
    interrupt = () => ((isDropped = true), control.abort());
    const watch = setInterval(() => waits && !canWait() && interrupt(), PACE_MS);
    const answer = await ask(url, waits, control);
    clearInterval(watch);
    if (isDropped) continue;
    await Promise.resolve(answer).then(hear).catch(reportError);
    const canGoOn = address() !== url || (answer?.status === 204 && !waits && canWait());
    if (!canGoOn && !isFresh) await sleep(paced);
  }
}
