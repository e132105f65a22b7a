// For every page: what needs a signal says so, and keeps what was entered. The browser would put
// its own error page in this one's place.

import { ROOT, request } from "./request.js";

const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
/** @type {HTMLFormElement | null} */
let cleared = null;
let isAsking = false;

/** Play says it on the felt instead. */
function refuse() {
  if (!document.dispatchEvent(new Event("unreachable", { cancelable: true }))) return;
  const text = (toast.textContent = toast.dataset.unreachable ?? "");
  document.addEventListener("pointerdown", () => toast.textContent === text && toast.replaceChildren(), { once: true });
}

// An ordinary form goes only once the app has answered.
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const isOthers = form.matches("[method=dialog], [data-send], [data-file], [data-closes], [enctype]");
  if (event.defaultPrevented || isOthers || form === cleared) return;
  event.preventDefault();
  if (isAsking) return;
  isAsking = true;
  form.ariaBusy = "true";
  const answer = await request(`${ROOT}health`);
  isAsking = false;
  form.ariaBusy = null;
  if (!answer) return refuse();
  cleared = form;
  if (form.isConnected) form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
  cleared = null;
});

window.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([href^='#'], [data-file])");
  if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented) return;
  // Over https the phone has a copy of Play, which has the sheet and the rules.
  const isKept = navigator.serviceWorker?.controller && link.closest("#tabs") && !document.querySelector("[data-turn]");
  if (isKept || !("unheard" in document.documentElement.dataset)) return;
  event.preventDefault();
  refuse();
});
