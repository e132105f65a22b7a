// Talking to the server: one queue for saves, taps and refreshes, so that none is dropped or
// overtakes another, and a poll that keeps the page up to date.
"use strict";
(() => {
  const POLL_MS = 1000;
  const POLL_PATIENCE_MS = 4000;
  const PATIENCE_MS = 8000;
  const RETRY_MS = 1500;
  const DOUBLE_TAP_MS = 400;
  const FINGER_PX = 24;
  const byId = (id) => document.getElementById(id);
  const page = () => byId("page");
  const { session } = page().dataset;
  if (!session) return;

  const root = document.documentElement;
  const toast = byId("toast");
  // A job is a "save" of a tally, a "tap" on a pad, an "act" such as Undo, or a "refresh".
  const queue = [];
  let held = Number(page().dataset.version); // The latest version that this page knows of.
  let behind = false; // Whether part of the page is older than that.
  let announced = page().dataset.announce;
  let fingerUntil = 0;
  let lastTap = null;
  let leavingFor = null;

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const say = (text) => toast.textContent !== text && (toast.textContent = text);
  const unsay = (text) => toast.textContent === text && say("");
  const signal = (state) => (root.dataset.link = state ?? (behind ? "behind" : "ok"));
  const tell = (name) => document.body.dispatchEvent(new Event(name, { bubbles: true }));
  const hasPending = (...kinds) => queue.some((job) => kinds.includes(job.kind));
  const holdsEntries = () => entered.any || Boolean(byId("dispute"));

  // Drawing

  // An open panel stays open.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

  function morph(target, fresh) {
    const focused = target.querySelector(":focus-visible");
    const part = focused?.closest("#latest, main");
    const swap = { swapStyle: "morph", settleDelay: 0 };
    htmx.swap(target, fresh.outerHTML, swap, { contextElement: document.body });
    if (part && !focused.isConnected) (part.querySelector("button:enabled") ?? part.querySelector("a"))?.focus();
  }

  function redraw(fresh, job, sameTurn) {
    const isKept = "kept" in fresh.dataset; // The server has sent a refused form back.
    if (byId("preview")) htmx.trigger("#preview", "htmx:abort");
    if (isKept) {
      entered.refill(job.values);
    } else if (!sameTurn || job.kind === "save") {
      entered.forget();
    } else if (entered.any) {
      // Another phone's bid shows in the heading, and must not swap the questions being answered.
      if (job.kind === "refresh") entered.pin("[data-stored] input");
      if (byId("preview")) fresh.querySelector("#preview")?.replaceWith(byId("preview").cloneNode(true));
    }
    entered.through(() => morph(page(), fresh), isKept || queue.length > 1);
    if (!sameTurn) tell("turned");
    if (lastTap && (!sameTurn || job.kind === "act")) lastTap.replacedAt ??= performance.now();
  }

  function draw({ text, status }, job) {
    const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("page");
    const sameTurn = page().dataset.turn === fresh.dataset.turn;
    const isNews = job.kind === "refresh" || (job.kind === "tap" && status !== 200 && !sameTurn);
    held = Number(fresh.dataset.version);
    if (isNews && holdsEntries() && (!sameTurn || "kept" in page().dataset)) {
      // The form stays as it is, and the scores move on.
      for (const part of fresh.querySelectorAll("[data-live]")) {
        if (byId(part.id)) morph(byId(part.id), part);
      }
      behind = !sameTurn;
    } else {
      redraw(fresh, job, sameTurn);
      behind = false;
    }
    (behind ? say : unsay)(toast.dataset.moved);
    if (fresh.dataset.announce !== announced || !sameTurn) keepSheet();
    if (fresh.dataset.announce !== announced) byId("announcer").textContent = announced = fresh.dataset.announce;
    if (entered.any) tell("refreshed");
    tell("drawn");
    signal();
  }

  /** The Save button must not name a result that the form no longer gives. */
  function dropPreview() {
    const said = byId("preview")?.firstElementChild;
    said?.replaceChildren(byId("preview").dataset.plain);
    said?.classList.remove("ready");
  }

  document.addEventListener("input", ({ target }) => target.form?.querySelector(".ready") && dropPreview());
  for (const type of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(type, dropPreview);
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (event.detail.xhr.responseText.includes("data-needs")) return;
    event.preventDefault();
    dropPreview();
  });

  // Sending

  /** The app's answer, or null. A proxy's or a wifi portal's own page is no answer. */
  async function request(job, patience = PATIENCE_MS) {
    const body = job.values && new URLSearchParams(job.values);
    // After a restart of the browser the stored token may be no good, but the page's is.
    const token = page().querySelector("[name=csrf_token]")?.value;
    if (token) body?.set("csrf_token", token);
    const control = new AbortController();
    job.abort = () => control.abort();
    const timer = setTimeout(job.abort, patience);
    try {
      const options = { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } };
      const response = await fetch(job.url, { ...options, signal: control.signal });
      const { status, headers } = response;
      const text = await response.text();
      const isPage = text.includes(`data-session="${session}"`);
      const isPlain = headers.get("Content-Type")?.startsWith("text/plain") && ![502, 504].includes(status);
      return isPage || isPlain || status === 204 ? { status, text, isPage } : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  async function deliver(job) {
    for (;;) {
      const answer = await request(job);
      const failed = !answer || answer.status === 503;
      root.toggleAttribute("data-paused", failed);
      root.toggleAttribute("data-waiting-round", failed && hasPending("save", "act"));
      if (!failed) return answer;
      leavingFor = null;
      signal("lost");
      say(answer?.text ?? (hasPending("save") ? toast.dataset.waiting : toast.dataset.paused));
      await pause(RETRY_MS);
    }
  }

  async function refresh(job) {
    const answer = await request(job);
    while (queue.length === 1 && performance.now() < fingerUntil) await pause(50);
    // A tap made meanwhile was aimed at the page as it stands, and its own answer will redraw it.
    if (queue.length > 1) return;
    if (answer?.isPage) draw(answer, job);
    else signal("lost");
  }

  async function run(job) {
    if (job.kind === "refresh") return refresh(job);
    if (job.kind === "tap") {
      // A tap follows on from the tap before it. If that one ended the round, the server says so.
      job.values = job.values.filter(([name]) => name !== "seen");
      job.values.push(["seen", page().dataset.version]);
    } else if (job.afterTaps && job.turn === page().dataset.turn) {
      // The passes that were still on their way belong in the tally.
      entered.outbox.write(Object.assign(job, { values: [...new FormData(byId("entry"))], afterTaps: false }));
    }
    const answer = await deliver(job);
    const accepted = answer.isPage && answer.status === 200;
    if (job.kind === "save" && !page().dataset.turn) {
      // Sent from another page. Only Play can show a refusal, so the round waits for it.
      if (accepted) entered.outbox.clear();
      return say(accepted ? "" : toast.dataset.attention);
    }
    if (job.kind === "save" && (answer.isPage || [404, 422].includes(answer.status))) entered.outbox.clear();
    if (!accepted) {
      // What was tapped next took this one for granted.
      queue.splice(1, Infinity, ...queue.slice(1).filter((each) => each.kind === "save"));
      leavingFor = null;
    }
    say(answer.isPage ? "" : answer.text);
    if (answer.isPage) draw(answer, job);
  }

  function showQueue() {
    page().ariaBusy = queue.length ? "true" : null;
    if (queue.length) root.dataset.busy = hasPending("save", "act") ? "save" : "true";
    else delete root.dataset.busy;
    for (const card of page().querySelectorAll("button.card")) {
      card.classList.toggle("lifted", queue.some((job) => job.card === card.value));
    }
  }

  async function send(job) {
    const [first] = queue;
    queue.push(job);
    showQueue();
    if (first?.kind === "refresh") first.abort();
    if (first) return;
    while (queue.length) {
      await run(queue[0]).catch(reportError);
      queue.shift();
      showQueue();
    }
    if (leavingFor) location.assign(leavingFor);
    leavingFor = null;
  }

  function jobFor(form, kind, url, button) {
    const values = [...new FormData(form)];
    if (button?.name) values.push([button.name, button.value]);
    // Taps can be alike, and must not pass for one that was sent twice.
    if (kind === "tap") values.push(["tap", String(Math.random())]);
    const card = button?.matches(".card") && button.value;
    const afterTaps = kind === "save" && hasPending("tap");
    return { kind, url, values, card, afterTaps, turn: page().dataset.turn };
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const kind = form.dataset.send;
    if (!kind) return;
    event.preventDefault();
    if (hasPending("save", "act")) return;
    if (kind !== "save" && ("paused" in root.dataset || root.dataset.link === "lost")) {
      return say(toast.dataset.paused);
    }
    // The taps on their way may make it possible, so only an idle page can say that it isn't.
    if (event.submitter?.ariaDisabled === "true" && !hasPending("tap")) return;
    const job = jobFor(form, kind, form.getAttribute("action"), event.submitter);
    if (job.card && job.card === queue.at(-1)?.card) return;
    if (kind === "save") entered.outbox.write(job);
    if (kind === "save" && "paused" in root.dataset) say(toast.dataset.waiting);
    if (kind === "tap") {
      for (const box of form.querySelectorAll(":checked:not(:disabled)")) box.checked = false;
      entered.forget("cards");
      form.dispatchEvent(new Event("change", { bubbles: true }));
    }
    send(job);
  });

  document.addEventListener("change", ({ target }) => {
    const url = target.closest("[data-stored]") && target.form.dataset.bid;
    if (url) send(jobFor(target.form, "tap", url));
  });

  // Guarding

  /** The second half of a double tap, which would land on whatever the first half put there. */
  function isEcho({ detail, clientX: x, clientY: y }) {
    if (!detail) return false; // It came from the keyboard.
    const isSoon = performance.now() - lastTap?.replacedAt < DOUBLE_TAP_MS;
    if (isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX) return true;
    lastTap = { x, y };
    return false;
  }

  function guard(event) {
    // A change to a form that is on its way would be lost without a word.
    const isFrozen = hasPending("save", "act") && event.target.closest("form") && !event.target.closest("a");
    const isIgnored = (event.type === "click" && isEcho(event)) || isFrozen;
    const link = hasPending("tap", "act") && !("paused" in root.dataset) && event.target.closest("a[href]");
    if (link && !isIgnored) leavingFor = link.href; // The taps go first.
    if (link || isIgnored) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  for (const type of ["click", "beforeinput"]) window.addEventListener(type, guard, true);
  window.addEventListener("beforeunload", (event) => {
    if (hasPending("tap") && !hasPending("save")) event.preventDefault();
  });
  document.addEventListener("pointerdown", () => (fingerUntil = performance.now() + 3000));
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => (fingerUntil = performance.now() + 350));
  }

  // Polling

  let polling = false;
  async function poll() {
    if (root.dataset.link === "gone") return;
    if (document.hidden) return signal(""); // On waking it claims nothing until it has asked.
    if (polling) return;
    polling = true;
    const answer = await request({ url: `${session}/version?held=${held}` }, POLL_PATIENCE_MS);
    polling = false;
    if (answer?.status === 404) {
      keepSheet(); // Which finds it gone, and forgets it.
      return signal("gone");
    }
    const latest = answer?.status < 300 ? Number(answer.text) : NaN;
    if (Number.isNaN(latest)) return signal("lost");
    if (queue.length) return;
    unsay(toast.dataset.paused);
    if (root.dataset.link === "lost" && entered.any) tell("refreshed");
    const url = page().dataset.refresh;
    if (url && (latest > held || (behind && !holdsEntries()))) return send({ kind: "refresh", url });
    behind ||= latest > held;
    signal();
  }

  /** Have the service worker keep the sheet for when there is no connection. */
  function keepSheet() {
    navigator.serviceWorker?.ready.then(({ active }) => {
      const files = [...document.querySelectorAll("script[src], link[rel=stylesheet], use")];
      const assets = files.map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
      active.postMessage({ session, assets });
    });
  }

  setInterval(poll, POLL_MS);
  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", poll);
  window.addEventListener("pageshow", poll);
  window.addEventListener("offline", () => signal("lost"));
  if (page().dataset.turn) keepSheet();

  const waiting = entered.outbox.read();
  if (waiting) {
    if (waiting.turn === page().dataset.turn) entered.refill(waiting.values);
    send({ ...waiting, afterTaps: false });
  }
})();
