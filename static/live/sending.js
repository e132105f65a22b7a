// One queue for saves, taps and refreshes, so that none is dropped or overtakes another.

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
