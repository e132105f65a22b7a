// What every page gets: local times, copying, printing, and staying awake and installable.
// It runs before the page is drawn, so that the controls for scripts never flash.

document.documentElement.classList.add("js");

/** Run `decorate` now, and again whenever the server has redrawn the page. */
function onDrawn(decorate) {
  document.addEventListener("DOMContentLoaded", decorate);
  document.addEventListener("drawn", decorate);
}

onDrawn(() => {
  const day = { dateStyle: "medium" };
  const time = { timeStyle: "short", hourCycle: "h23" };
  const styles = { date: day, time, both: { ...day, ...time } };
  const formats = {};
  for (const element of document.querySelectorAll("time[data-style]")) {
    const { style } = element.dataset;
    formats[style] ??= new Intl.DateTimeFormat(document.documentElement.lang, styles[style]);
    element.textContent = formats[style].format(new Date(element.dateTime));
  }
});

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-print]")) window.print();
  const button = target.closest("[data-share]");
  if (!button) return;
  const box = button.parentElement.querySelector("textarea");
  if (navigator.share) return navigator.share({ text: box.value }).catch(() => {});
  box.select();
  // Plain http has no navigator.clipboard, but it has this.
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

// A double tap on an ordinary form must not start two sessions. The same button counts again once
// the form has changed, the page has come back, or the answer is overdue.
let sent = null;
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (sent?.button === event.submitter && event.timeStamp - sent.at < 8000) event.preventDefault();
  else sent = { button: event.submitter, at: event.timeStamp };
});
for (const type of ["input", "pageshow"]) window.addEventListener(type, () => (sent = null));

// Nor may its second half press the button that the next page has in the same place.
window.addEventListener("click", (event) => event.detail > 1 && event.target.closest("form button") && event.preventDefault(), { once: true });

// These two exist only over https, and on localhost.
function stayAwake() {
  if (!document.hidden && document.querySelector("[data-awake]")) {
    navigator.wakeLock?.request("screen").catch(() => {});
  }
}
document.addEventListener("DOMContentLoaded", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("load", () => {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
});
