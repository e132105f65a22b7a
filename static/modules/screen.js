// The one state of a session's page. Each change is kept, drawn, and then acted on.

import { afterPaint, all, byId, morph, morphTo, pageIn } from "./dom.js";
import { rebound } from "./entering.js";
import { begun, saying, tidied, withReturned } from "./state.js";
import { read, readOutbox, readTable, write, writeOutbox, writeTable } from "./storage.js";
import { isAtTable, reckoned, stillWanted } from "./table.js";
import { painted } from "./tray.js";
import { nameOf, number, say, signed } from "./words.js";

/** @import { Page } from "./state.js" */
/** @import { AtTable } from "./table.js" */
/** @import { State } from "./types.js" */

const root = document.documentElement;
export const { session = "", outbox: log = "", build } = byId("page").dataset;
/** Whether this is Play, and not another page of the session. */
export const isPlay = "turn" in byId("page").dataset;

/** The server's page, and what it says. @type {(html: string) => Page & { element: HTMLElement }} */
export function parsed(html) {
  const element = pageIn(html);
  const served = JSON.parse(element.dataset.served ?? "null");
  delete element.dataset.served;
  return { element, served, version: Number(element.dataset.version), hasWays: Boolean(element.querySelector("#unsaved")) };
}

/** The copy that the service worker shows can be older than the last page that this phone had. */
function firstPage() {
  const [own, { html, isClosed }] = [parsed(byId("page").outerHTML), readTable(log)];
  if (!isPlay || root.dataset.link !== "lost") return own;
  const kept = html ? parsed(html) : own;
  const isBetter = kept.version >= own.version && kept.element.dataset.build === build && kept.element.dataset.session === session;
  const page = isBetter ? kept : own;
  return { ...page, served: page.served && { ...page.served, said: "", returned: null, ...(isClosed && { isClosed, round: null }) } };
}

const first = firstPage();
/** The last page as the server drew it. */
export let page = first.element;
let drawnPage = page;
let toasted = "";
/** @type {(() => void)[]} */
const watchers = [];

function firstState() {
  const { served, version } = first;
  const { ahead } = readTable(log);
  const { entry = null, ticks = [], turn = "" } = (served?.canScore && read(`entry:${log}`, "sessionStorage")) || {};
  const start = begun({
    served,
    ahead: build && ahead?.mark.endsWith(build) ? ahead : null,
    waiting: page.dataset.token ? readOutbox(log, session) : [],
    entry,
    ticks: turn === served?.round?.turn ? ticks : [],
    link: root.dataset.link === "lost" ? "lost" : "ok",
    held: version,
  });
  return saying(withReturned(isAtTable(start) ? rebound(start) : start), served?.said ?? "", served?.isProblem);
}

export let state = firstState();

/** What a page with no felt must say above itself. */
function toast() {
  const count = stillWanted(state).filter(({ act }) => !act).length;
  if (page.querySelector("#latest")) return "";
  if (state.said && !isPlay) return state.said.text;
  if (state.refusal && !isPlay) return say("attention");
  return state.link === "lost" && count ? say("waiting", { count }) : "";
}

function announcement() {
  if (!isAtTable(state)) return page.dataset.announce ?? "";
  const { served } = state;
  const { chips, points } = reckoned(state).standing;
  const totals = Object.keys(served.people).map((each) => `${nameOf(served, each)} ${served.byPoints ? number(points[each]) : signed(chips[each])}`);
  return [...totals, ...(served.hasPot ? [`${nameOf(served, "")} ${chips[""]}`] : [])].join(", ");
}

let announced = announcement();

/** Whether the felt is ahead of the rest of the page. */
export let isHalfDrawn = false;

/** On a slow phone the next question takes as long as the payout, so it comes a frame later. @param {AtTable} now */
function drawPayout(now) {
  morph(all(document, ".felt")[0], all(painted(page, now, Date.now()), ".felt")[0]);
  isHalfDrawn = true;
  afterPaint(() => update((same) => same));
}

function draw() {
  isHalfDrawn = false;
  if (isAtTable(state)) morphTo(painted(page, state, Date.now()));
  else if (page !== drawnPage) morphTo(/** @type {HTMLElement} */ (page.cloneNode(true)));
  drawnPage = page;
  for (const card of document.querySelectorAll("button.card")) {
    card.classList.toggle("lifted", state.taps.some(({ values }) => new URLSearchParams(values).get("card") === card.getAttribute("value")));
  }
  if (toast() !== toasted) byId("toast").textContent = toasted = toast();
  afterPaint(() => announcement() !== announced && (byId("announcer").textContent = announced = announcement()));
}

/** @type {(before: State, after: State) => void} */
function keep(before, { waiting, entry, ticks, ahead, served }) {
  writeOutbox(before.waiting, waiting);
  if (served?.canScore && (entry !== before.entry || ticks !== before.ticks)) {
    write(`entry:${log}`, entry || ticks.length ? { entry, ticks, turn: served.round?.turn } : null, "sessionStorage");
  }
  if (ahead !== before.ahead) writeTable(log, { ahead });
}

/** @type {(change: (state: State) => State, isUnseen?: boolean) => void} */
export function update(change, isUnseen) {
  const before = state;
  state = tidied(change(state));
  keep(before, state);
  const shown = (/** @type {State} */ each) => [each.served, each.ahead, each.waiting, each.entry, each.taps, each.ticks, each.told, each.said, each.link, each.wantsTally, each.playsOn];
  const was = shown(before);
  if (before.entry && !state.entry && state.waiting.length > before.waiting.length && isAtTable(state)) drawPayout(state);
  else if (!isUnseen && (page !== drawnPage || before === state || shown(state).some((part, index) => part !== was[index]))) draw();
  for (const watcher of watchers) watcher();
}

/** @param {() => void} watcher */
export const watch = (watcher) => watchers.push(watcher);

/** Remember Play for a reload with no signal, and from any page whether the evening is over. @type {(html: string, element: HTMLElement) => void} */
export function remember(html, { dataset }) {
  const isWhole = "turn" in dataset && !html.includes('id="unsaved"');
  writeTable(log, { isClosed: "closed" in dataset, ...(isWhole && { html }) });
}

/** Show the server's new page. @type {(element: HTMLElement, change: (state: State) => State) => void} */
export function show(element, change) {
  const [was, hadRuling] = [page.dataset, page.querySelector(".ruling")];
  page = element;
  update(change);
  // The guard against double taps must know of buttons that have come under a finger.
  if (!hadRuling) document.querySelector(".ruling")?.dispatchEvent(new Event("arrived", { bubbles: true }));
  const isFree = !state.entry && !state.waiting.length;
  if (element.dataset.next && !was.next && isFree) location.assign(element.dataset.next);
}

if (root.dataset.link !== "lost") remember(byId("page").outerHTML, page);
