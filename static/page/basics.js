// What every page gets: local times, printing, and staying awake and installable.
// It runs before the page is drawn, so that the controls for scripts never flash.

document.documentElement.classList.add("js");
const appRoot = document.documentElement.dataset.root;

// A session is dated by the phone's time zone, which may have changed since the page was loaded.
const tellZone = () => (document.cookie = `utc-offset=${-new Date().getTimezoneOffset()};path=${appRoot};samesite=lax`);
tellZone();
window.addEventListener("submit", tellZone, true);

const byId = (id) => document.getElementById(id);
const page = () => byId("page");
const say = (text) => byId("toast").textContent !== text && (byId("toast").textContent = text);
const unsay = (text) => byId("toast").textContent === text && say("");

/** Say it until the next tap. */
function mention(text) {
  say(text);
  document.addEventListener("click", () => unsay(text), { once: true });
}

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Storage can be switched off or full. What it should have held then lives in the page alone. */
function shelf(storage, key) {
  const attempt = (use) => (value) => {
    try {
      return use(window[storage], value);
    } catch {
      return null;
    }
  };
  return {
    read: attempt((items) => JSON.parse(items.getItem(key))),
    write: attempt((items, value) => items.setItem(key, JSON.stringify(value))),
    clear: attempt((items) => items.removeItem(key)),
  };
}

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

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && window.print());

// These two exist only over https, and on localhost.
let wakeLock = { released: true };
function stayAwake() {
  if (wakeLock.released && !document.hidden && document.querySelector("[data-awake]")) {
    navigator.wakeLock?.request("screen").then((lock) => (wakeLock = lock), () => {});
  }
}
// WebKit refuses until a tap, and a tap on bare felt may be no click there.
for (const type of ["DOMContentLoaded", "visibilitychange", "pointerup", "click"]) document.addEventListener(type, stayAwake);
window.addEventListener("load", () => {
  navigator.serviceWorker?.register(`${appRoot}service-worker.js`).catch(() => {});
});
