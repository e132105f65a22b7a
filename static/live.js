// Talking to the server: one queue for saves, taps and refreshes, so that none is dropped or
// overtakes another, and a poll that keeps the page up to date.
"use strict";
(() => {
  const POLL_MS = 1000;
  const RETRY_MS = 1500;
  const DOUBLE_TAP_MS = 500;
  const page = () => document.getElementById("page");
  const { session } = page().dataset;
  if (!session) return;

  const root = document.documentElement;
  const toast = document.getElementById("toast");
  const queue = [];
  let held = Number(page().dataset.version); // The latest version that this page knows of.
  let behind = false; // Whether part of the page is older than that.
  let answer = null;
  let fingerUntil = 0;
  let settledAt = -Infinity;

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const say = (text) => toast.textContent !== text && (toast.textContent = text);
  const signal = (state) => (root.dataset.link = state ?? (behind ? "behind" : "ok"));
  const tell = (name) => document.body.dispatchEvent(new Event(name, { bubbles: true }));

  // Drawing

  // An open panel stays open.
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

  const morph = (target, html) =>
    htmx.swap(target, html, { swapStyle: "morph", settleDelay: 0 }, { contextElement: document.body });

  function draw(html, job, accepted) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("page");
    const before = { ...page().dataset };
    const sameTurn = before.turn !== undefined && before.turn === fresh.dataset.turn;
    held = Number(fresh.dataset.version);
    if (job.kind === "refresh" && ("kept" in before || (entered.any && !sameTurn))) {
      // The form is for a round that has gone, so it stays as it is, and the scores move on.
      for (const part of fresh.querySelectorAll("[data-live]")) {
        const shown = document.getElementById(part.id);
        if (shown) morph(shown, part.outerHTML);
      }
      behind = !sameTurn;
      if (behind && before.turn) say(toast.dataset.moved);
    } else {
      if (!sameTurn || job.kind === "save") entered.forget();
      entered.through(() => morph(page(), html));
      behind = false;
      if (!sameTurn) tell("turned");
      if (!sameTurn && accepted && job.kind !== "refresh") settledAt = performance.now();
      if (entered.any) tell("refreshed");
    }
    if (fresh.dataset.announce !== before.announce) {
      document.getElementById("announcer").textContent = fresh.dataset.announce;
      keepSheet();
    }
    tell("drawn");
  }

  // The answer is drawn above, once it is known what may change.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { elt, xhr } = event.detail;
    if (elt.id !== "sender") return;
    answer = xhr;
    event.preventDefault();
  });

  // Sending

  async function request(job) {
    answer = null;
    const values = new FormData();
    for (const [name, value] of job.values ?? []) values.append(name, value);
    // After a restart of the browser the stored token may be no good, but the page's is.
    const token = page().querySelector("[name=csrf_token]")?.value;
    if (token && job.values) values.set("csrf_token", token);
    const options = { source: "#sender", target: "#sender", swap: "none", values };
    await new Promise((done) => {
      document.getElementById("sender").addEventListener("htmx:afterRequest", done, { once: true });
      document.getElementById("sender").addEventListener("htmx:beforeOnLoad", done, { once: true });
      htmx.ajax(job.values ? "POST" : "GET", job.url, options).catch(done);
    });
    return answer;
  }

  const isPage = (xhr) => xhr.responseText.includes('id="page"');
  const isPlain = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  // A proxy's or a wifi portal's own page is no answer from the app.
  const isFinal = (xhr) => xhr && xhr.status !== 503 && (isPage(xhr) || isPlain(xhr));

  async function deliver(job) {
    for (;;) {
      const xhr = await request(job);
      if (isFinal(xhr) || job.kind === "refresh") {
        root.toggleAttribute("data-waiting-round", false);
        root.toggleAttribute("data-paused", false);
        return isFinal(xhr) ? xhr : null;
      }
      root.toggleAttribute(job.kind === "save" ? "data-waiting-round" : "data-paused", true);
      signal("lost");
      const ours = xhr && isPlain(xhr) && xhr.responseText;
      say(ours || (job.kind === "save" ? toast.dataset.waiting : toast.dataset.paused));
      await pause(RETRY_MS);
    }
  }

  async function run(job) {
    if (job.kind === "tap") {
      // A tap belongs to the round that it was made in, and follows on from the tap before it.
      if (job.turn !== page().dataset.turn) return;
      job.values = job.values.filter(([name]) => name !== "seen");
      job.values.push(["seen", page().dataset.version]);
    }
    const xhr = await deliver(job);
    if (!xhr) return;
    const accepted = xhr.status === 200;
    if (job.kind === "save" && !page().dataset.turn) {
      // Sent from another page. Only Play can show a refusal, so the round waits for it.
      if (accepted) entered.outbox.clear();
      return say(accepted ? "" : toast.dataset.attention);
    }
    if (job.kind === "save" && (isPage(xhr) || xhr.status === 404)) entered.outbox.clear();
    if (job.kind !== "refresh") say("");
    if (!accepted) queue.splice(1, Infinity, ...queue.slice(1).filter((each) => each.kind === "save"));
    if (!isPage(xhr)) return say(xhr.responseText);
    while (job.kind === "refresh" && queue.length === 1 && performance.now() < fingerUntil) await pause(50);
    // A tap made meanwhile was aimed at the page as it stands, and its own answer will redraw it.
    if (job.kind === "refresh" && queue.length > 1) return;
    draw(xhr.responseText, job, accepted);
    signal();
  }

  async function send(job) {
    if (queue.push(job) > 1) return;
    page().ariaBusy = root.dataset.busy = "true";
    while (queue.length) {
      await run(queue[0]).catch(reportError);
      queue.shift();
    }
    page().ariaBusy = null;
    delete root.dataset.busy;
  }

  const hasPending = (kind) => queue.some((job) => job.kind === kind);

  function jobFor(form, kind, url, button) {
    const values = [...new FormData(form)];
    if (button?.name) values.push([button.name, button.value]);
    // Taps can be alike, and must not pass for one that was sent twice.
    if (kind === "tap") values.push(["tap", String(Math.random())]);
    return { kind, url, values, turn: page().dataset.turn };
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    const kind = form.dataset.send;
    if (!kind) return;
    event.preventDefault();
    const isEcho = performance.now() - settledAt < DOUBLE_TAP_MS && !(kind === "save" && entered.any);
    if (isEcho || hasPending("save") || hasPending("act")) return;
    if (kind !== "save" && ("paused" in root.dataset || root.dataset.link === "lost")) {
      return say(toast.dataset.paused);
    }
    // The taps on their way may make it possible, so only an idle page can say that it isn't.
    if (event.submitter?.ariaDisabled === "true" && !hasPending("tap")) return;
    const job = jobFor(form, kind, form.getAttribute("action"), event.submitter);
    if (kind === "save") entered.outbox.write(job);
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

  // Polling

  document.addEventListener("pointerdown", () => (fingerUntil = performance.now() + 3000));
  for (const type of ["pointerup", "pointercancel"]) {
    document.addEventListener(type, () => (fingerUntil = performance.now() + 350));
  }

  let polling = false;
  async function poll() {
    if (polling || document.hidden || root.dataset.link === "gone") return;
    polling = true;
    try {
      const response = await fetch(`${session}/version?held=${held}`, { signal: AbortSignal.timeout(4000) });
      if (response.status === 404) return signal("gone");
      if (!response.ok) return signal("lost");
      if (queue.length) return;
      if (toast.textContent === toast.dataset.paused) say("");
      if (response.status === 200 && page().dataset.refresh) {
        send({ kind: "refresh", url: page().dataset.refresh });
      } else {
        behind ||= response.status === 200 && Number(await response.text()) > held;
        signal();
      }
    } catch {
      signal("lost");
    } finally {
      polling = false;
    }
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
    send(waiting);
  }
})();
