// Asking the server for news, again and again. `lorum serve` holds each request until there is
// some. Any other server answers at once, and then this loop sets the pace.

import { pause, request } from "./request.js";

/** @import { Answer } from "./request.js" */

const PACE_MS = 750;
const PATIENCE_MS = 4000;
const HELD_PATIENCE_MS = 26000; // The server holds a request for 20 s.

/**
 * @typedef {object} Follower
 * @property {() => string | null} address What to ask now, or null to stop for good.
 * @property {() => boolean} canWait False while it needs to know at once whether the server is there.
 * @property {(answer: Answer | null) => unknown} hear Null if the app did not answer.
 * @property {() => unknown} [rest] Called when the page is hidden, and asks nothing.
 */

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
    const answer = await request(url, { control, ...(waits ? { patience: HELD_PATIENCE_MS, headers: { Prefer: "wait" } } : { patience: PATIENCE_MS }) });
    clearInterval(watch);
    if (isDropped) continue;
    await Promise.resolve(answer).then(hear).catch(reportError);
    const canGoOn = address() !== url || (answer?.status === 204 && !waits && canWait());
    if (!canGoOn && !isFresh) await sleep(paced);
  }
}
