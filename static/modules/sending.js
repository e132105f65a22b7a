// Doing the state's next job, one at a time, and hearing the server's news.

import { isFingerDown, noteBeforeNews } from "./aiming.js";
import { becomeEvening } from "./aside.js";
import { afterPaint, all } from "./dom.js";
import { follow } from "./news.js";
import { unchained, withEach, withValue } from "./outbox.js";
import { pause, request } from "./request.js";
import { isHalfDrawn, isPlay, log, page, parsed, remember, session, show, state, update, watch } from "./screen.js";
import { heard, needsAhead, nextJob, roundAnswered, saying, tapAnswered } from "./state.js";
import { writeTable } from "./storage.js";
import { stillWanted } from "./table.js";
import { say } from "./words.js";

/** @import { Answer } from "./request.js" */
/** @import { Pairs, State, Tap, Waiting } from "./types.js" */

const REFUSED_FOR_MS = 10000;
const root = document.documentElement;
/** @type {{ control: AbortController, isRefresh: boolean } | null} */
let running = null;
let restsUntil = 0;
let aheadAskedFor = "";
let asked = ""; // The address for news.
/** @type {string | null} */
let leavingFor = null;

/** Go there once the taps on their way are in. @param {string} url */
export const leaveFor = (url) => (leavingFor = url);

export const isTapping = () => Boolean(running && !running.isRefresh && !state.waiting.length);

/** With the way of recording, which the answer keeps. @param {string} below */
const addressOf = (below) => `${session}/${below}${isPlay ? new URL(page.dataset.refresh ?? "", location.href).search : ""}`;

/** @type {(answer: Answer | null, change?: (state: State) => State) => void} */
function failed(answer, change = (/** @type {State} */ same) => same) {
  const isAway = !answer || answer.status === 503;
  leavingFor = null;
  if (answer) restsUntil = Date.now() + (isAway ? REFUSED_FOR_MS / 10 : REFUSED_FOR_MS);
  update((now) => {
    const next = change(isAway && now.link === "ok" ? { ...now, link: "lost" } : now);
    return answer ? saying(next, answer.text) : next;
  });
}

/** A tap is sent until it is answered. An Undo is not: by then it might take back too much. @param {Tap} given */
async function sendTap(given) {
  // It follows on from the tap before it. If that one ended the round, the server says so.
  const isFirstTry = given.kind === "pad" && !new URLSearchParams(given.values).has("seen");
  const tap = isFirstTry ? { ...given, values: withValue(given.values, "seen", state.held) } : given;
  if (isFirstTry) update((now) => ({ ...now, taps: [tap, ...now.taps.slice(1)] }));
  const url = tap.url.includes("/") ? tap.url : addressOf(tap.url);
  const answer = await request(url, { values: tap.values, token: page.dataset.token });
  if (!answer?.isPage) {
    const isOver = tap.kind === "undo" || (answer && answer.status !== 503);
    const isShared = tap.kind === "bid" || tap.kind === "pass";
    return failed(answer, (now) => saying(isOver ? { ...now, taps: [] } : now, isShared ? "" : say("unreachable")));
  }
  const fresh = parsed(answer.text);
  remember(answer.text, fresh.element);
  if (answer.status !== 200) leavingFor = null;
  if (tap.kind === "undo" || (tap.kind === "pad" && fresh.element.dataset.turn !== page.dataset.turn)) document.dispatchEvent(new Event("replaced"));
  show(fresh.element, (now) => tapAnswered(now, tap, fresh, answer.status === 200));
}

/** @type {(waiting: Waiting, values: Pairs) => Promise<void>} */
async function sendWaiting(waiting, values) {
  const { token } = page.dataset;
  const mark = (/** @type {Partial<Waiting>} */ change) => (/** @type {State} */ now) => withEach(now, ({ name }) => name === waiting.name && change);
  if (waiting.act === "deal") {
    const { url, said } = await becomeEvening(stillWanted(state), token);
    if (!url) return failed(said ? { status: 429, text: said, isPage: false, stored: null } : null);
    root.inert = true;
    location.assign(url);
    return new Promise(() => {});
  }
  update(mark({ isUnanswered: true }), true);
  await new Promise((resolve) => afterPaint(() => resolve(null))); // The felt comes first.
  const answer = await request(addressOf("rounds"), { values, token });
  if (!answer?.isPage) return failed(answer, mark({ hasWaited: true }));
  const fresh = parsed(answer.text);
  const isTakenBack = state.waiting.find(({ name }) => name === waiting.name)?.isWithdrawn && !waiting.isWithdrawn;
  if (!isTakenBack) remember(answer.text, fresh.element);
  if (waiting.act === "close" && fresh.served?.isClosed && isPlay && state.waiting.length === 1) leavingFor = `${session}/summary`;
  show(isPlay && !isTakenBack ? fresh.element : page, (now) => roundAnswered(answer.isTheirs ? unchained(now, waiting.name) : now, waiting, fresh, answer.stored));
}

/** Whether something is typed or ticked that a new page would take away. */
const holdsEntries = () =>
  !isPlay &&
  /** @type {HTMLInputElement[]} */ (all(document, "#page input:not([type=hidden])")).some((each) => each.value !== each.defaultValue || each.checked !== each.defaultChecked);

/** @param {AbortController} control */
async function refresh(control) {
  const answer = await request(page.dataset.refresh ?? "", { control });
  // oxlint-disable-next-line no-await-in-loop
  while (isFingerDown() && nextJob(state) === "refresh") await pause(50);
  // A tap made meanwhile was aimed at the page as it stands, and its own answer will redraw it.
  if (nextJob(state) !== "refresh") return;
  if (!answer?.isPage) return failed(answer);
  const fresh = parsed(answer.text);
  remember(answer.text, fresh.element);
  noteBeforeNews(state.held, state.ticks.length > 0);
  show(fresh.element, (now) => heard(now, fresh));
}

async function renewAhead() {
  const wanted = `${state.served?.mark} ${state.served?.number}`;
  if (!isPlay || !needsAhead(state) || aheadAskedFor === wanted) return;
  aheadAskedFor = wanted;
  const answer = await request(`${session}/ahead`);
  if (answer?.status === 200) update((now) => (needsAhead(now) ? { ...now, ahead: JSON.parse(answer.text) } : now));
  if (!answer || state.waiting.length) aheadAskedFor = "";
}

function goOn() {
  const wanted = Date.now() < restsUntil ? null : nextJob(state);
  const job = wanted === "refresh" && (!page.dataset.refresh || holdsEntries()) ? null : wanted;
  const isBehind = wanted && !job && state.latest > state.held;
  root.dataset.link = document.hidden && state.link === "ok" ? "" : isBehind ? "behind" : state.link;
  if (running?.isRefresh && job !== "refresh") running.control.abort();
  root.toggleAttribute("data-busy", Boolean(running || job || isHalfDrawn));
  renewAhead();
  if (running) return;
  if (!job) {
    if (leavingFor) location.assign(leavingFor);
    leavingFor = null;
    return;
  }
  running = { control: new AbortController(), isRefresh: job === "refresh" };
  const done = job === "refresh" ? refresh(running.control) : "tap" in job ? sendTap(job.tap) : sendWaiting(job.waiting, job.values);
  done.catch((error) => (reportError(error), (restsUntil = Date.now() + REFUSED_FOR_MS))).then(() => ((running = null), goOn()));
}

/** Have the service worker keep Play for when there is no connection, or forget it if it is gone. */
export const keepPlay = () => navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ session }));

/** @param {Answer | null} answer */
function hear(answer) {
  root.toggleAttribute("data-unheard", !answer);
  const end = answer?.status === 404 ? "deleted" : answer?.status === 410 && "replaced";
  if (end) {
    keepPlay();
    if (end === "deleted" && !state.waiting.length) writeTable(log, null);
    return update((now) => saying({ ...now, link: end }, say(end)));
  }
  const version = answer && answer.status < 300 ? Number(answer.text) : NaN;
  if (Number.isNaN(version)) return update((now) => ({ ...now, link: "lost" }));
  // While it was away, the server may even have gone back to a backup.
  if (state.link === "lost") return update((now) => ({ ...now, link: "ok", latest: version, isStale: true, said: now.said?.text === say("unreachable") ? null : now.said }));
  // A summary is also told when its group has changed its bills.
  const isOutdone = version > 0 && "news" in page.dataset && asked.startsWith(`${page.dataset.news}&`);
  update((now) => ({ ...now, latest: Math.max(now.latest, version), isStale: now.isStale || isOutdone }));
}

function newsAddress() {
  if (state.link === "deleted" || state.link === "replaced") return null;
  const { news } = page.dataset;
  return (asked = `${news ? `${news}&` : `${session}/version?`}held=${Math.max(state.held, state.link === "ok" ? state.latest : 0)}`);
}

export function connect() {
  watch(goOn);
  setInterval(goOn, 1000);
  window.addEventListener("offline", () => hear(null));
  follow({ address: newsAddress, canWait: () => state.link === "ok", hear, rest: goOn });
  document.addEventListener("visibilitychange", () => document.hidden || update((same) => same));
}
