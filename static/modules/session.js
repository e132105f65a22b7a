// A session's page: what its buttons, forms and links do.

import { takePageAimedAt, undoOnOffer } from "./aiming.js";
import { closeAside, isListOpen, showList, showRules, showSheet, startAnew } from "./aside.js";
import { afterPaint, all, byId, hit } from "./dom.js";
import { acted, discarded, saved, stored, takenBack, unchained, withEach } from "./outbox.js";
import { isPlay, log, page, session, state, update, watch } from "./screen.js";
import { connect, isTapping, keepPlay, leaveFor } from "./sending.js";
import { saying } from "./state.js";
import { isAtRisk, readOutbox, writeTable } from "./storage.js";
import { isAtTable, reckoned, stillWanted } from "./table.js";
import { listen, randomKey } from "./tapping.js";
import { say } from "./words.js";

/** @import { AtTable } from "./table.js" */
/** @import { Pairs, State, Tap } from "./types.js" */

/** @param {(state: AtTable) => State} change */
const atTable = (change) => update((now) => (isAtTable(now) ? change(now) : now));
const stamp = () => ({ key: randomKey(), now: Date.now(), log, url: session, table: byId("words").dataset.table ?? "" });
/** @param {string} key */
const mention = (key) => update((now) => saying(now, say(key)));
const isGone = () => state.link === "deleted" || state.link === "replaced";

function list() {
  const why = state.link === "ok" ? "" : say(state.link === "lost" ? "keptHere" : state.link);
  showList(stillWanted(state), { why, canChange: isPlay && !isGone(), canRelink: state.link === "replaced" });
}

/** @param {Tap} tap */
function queue(tap) {
  if (state.link !== "ok") return mention("unreachable");
  update((now) => ({ ...now, said: null, taps: [...now.taps, tap] }));
}

listen(atTable, {
  list,
  save() {
    atTable((now) => saved(now, stamp()));
    afterPaint(() => scrollTo(0, 0)); // With large text, the result is far above.
  },
  close: () => atTable((now) => acted(now, "close", stamp())),
  deal: () => atTable((now) => acted(now, "deal", stamp())),
  sheet: () => isAtTable(state) && showSheet(state),
  takeBack: (name) => atTable((now) => takenBack(now, name)),
  change(name) {
    closeAside();
    if (state.entry?.steps.length) mention("finishFirst");
    else atTable((now) => takenBack(now, name));
  },
  discard(name) {
    update((now) => discarded(unchained(now, name), name));
    if (state.link === "deleted" && !stillWanted(state).length) writeTable(log, null);
    list();
  },
  anew: () => startAnew(stillWanted(state), page.dataset.token),
  unpass: () => queue({ kind: "pad", url: "taps", values: [["back", "1"], ["key", randomKey()], ["turn", page.dataset.turn ?? ""]] }),
});

/** A way on that the server has offered for a refused round. @type {(values: Pairs, button: HTMLButtonElement) => void} */
function sendAgain(values, { name, value, dataset }) {
  /** @type {Pairs} */
  const way = [[name, value], ...values.filter(([each]) => each === "challenger")];
  update((now) => {
    const next = withEach(now, (each) => name === "late" && { isLate: true, missed: dataset.missed || each.missed });
    return { ...next, refusal: now.refusal && { ...now.refusal, way } };
  });
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  const kind = form.dataset.send;
  if ("closes" in form.dataset && (state.link !== "ok" || state.waiting.length) && isAtTable(state)) {
    event.preventDefault();
    return state.entry?.steps.length ? mention("finishFirst") : atTable((now) => acted(now, "close", stamp()));
  }
  // Without scripts a refusal can be drawn for a form that is in no outbox.
  if (!kind || (kind === "again" && !state.refusal)) return;
  event.preventDefault();
  const values = /** @type {Pairs} */ ([...new FormData(form)].filter(([name]) => name !== "seen" || kind !== "pad"));
  if (kind === "again") return state.link === "ok" ? sendAgain(values, button) : mention("unreachable");
  const last = state.taps.at(-1);
  const isRepeat = last?.kind === "undo" || (button.matches(".card") && new URLSearchParams(last?.values).get("card") === button.value);
  // The taps on their way may make it possible, so only an idle page can say that it isn't.
  if (isRepeat || (button.ariaDisabled === "true" && !last)) return void button.dispatchEvent(new Event("held", { bubbles: true }));
  const aimedAt = takePageAimedAt();
  if (kind === "undo" && aimedAt && aimedAt.undo !== undoOnOffer()) return mention("changed");
  // Taps can be alike, and must not pass for one that was sent twice.
  values.push([button.name, button.value], ["tap", randomKey()]);
  if (kind === "pad" && aimedAt && !last) values.push(["seen", aimedAt.version]);
  if (button.name === "winner" && state.link === "ok") update((now) => ({ ...now, ticks: [] }));
  queue({ kind: kind === "undo" ? kind : "pad", url: button.getAttribute("formaction") ?? form.getAttribute("action") ?? "", values });
});

document.addEventListener("change", (event) => {
  if (hit(event, "#pad [name=cards]")) update((now) => ({ ...now, ticks: all(document, "#pad [name=cards]:checked:enabled").map((box) => box.getAttribute("value") ?? "") }));
});

/** With no signal, Play stands in for the pages that it has the facts of. @param {string} address */
function openKept(address) {
  const below = address.slice(session.length).replace(/#.*/, "");
  if (!isAtTable(state) || !address.startsWith(session)) return false;
  if (below === "?by=tally") update((now) => ({ ...now, wantsTally: true }));
  else if (/^\/(sheet|summary)\b/.test(below) && state.ahead) showSheet(state);
  else if (below === "/rules" && state.ahead) showRules(state);
  else return below === "";
  return true;
}

document.addEventListener("click", (event) => {
  const link = hit(event, "a[href]");
  const address = link?.getAttribute("href") ?? "";
  const { refusal } = state;
  if (link?.dataset.drop && refusal) {
    event.preventDefault();
    update((now) => ({ ...stored(unchained(now, refusal.name), refusal.name, Number(link.dataset.drop)), isStale: true }));
  } else if (link && isPlay && state.link === "lost" && openKept(address)) event.preventDefault();
  else if (link && isTapping() && state.link === "ok") {
    event.preventDefault();
    leaveFor(address);
  }
});

document.addEventListener("unreachable", (event) => {
  if (!page.querySelector("#latest")) return;
  event.preventDefault();
  mention("unreachable");
});

// Another tab has saved a round, or sent one.
window.addEventListener("storage", ({ key }) => {
  if (!key?.startsWith("outbox:") || !page.dataset.token) return;
  update((now) => {
    const waiting = readOutbox(log, session);
    const isSent = isAtTable(now) && waiting.length < now.waiting.length && now.link === "ok";
    const told = isSent ? (now.told ?? { standing: reckoned(now).standing, number: now.served.number, why: /** @type {const} */ ("sent") }) : now.told;
    return { ...now, waiting, told, isStale: now.isStale || isSent };
  });
});

window.addEventListener("beforeunload", (event) => {
  if (state.taps.length || isAtRisk()) event.preventDefault();
});

let wasGone = false;
watch(() => {
  if ((isGone() && !wasGone) || (isListOpen() && !stillWanted(state).length)) list();
  wasGone = isGone();
});

connect();
update((same) => same);
if (isPlay) keepPlay();
// The service worker shows Play for any page of the session that it doesn't have.
if (isPlay && state.link === "lost" && location.pathname.startsWith(`${session}/`) && !openKept(location.pathname)) mention("unreachable");
